import { messageOf } from "../../base/files/input-error.ts";
import { byId } from "../../view/dom.ts";
import type { Display } from "./display.ts";
import { showBanner } from "./screens.ts";

/** Shows the toolbar's button where the browser has a headset. */
export async function offerHeadset(): Promise<void> {
  byId("enter-headset").hidden = !(await navigator.xr?.isSessionSupported("immersive-vr").catch(() => false));
}

/** Where the head is at the start of the session becomes the rider's eyes. */
export async function toggleHeadset({ renderer }: Display): Promise<void> {
  if (!renderer || !navigator.xr) return;
  try {
    const session = renderer.xr.getSession();
    if (session) await session.end();
    else await renderer.xr.setSession(await navigator.xr.requestSession("immersive-vr"));
    showBanner(undefined);
  } catch (error) {
    showBanner(`The headset did not start: ${messageOf(error)}`);
  }
}

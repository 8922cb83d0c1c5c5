import type { Game } from "./game.ts";
import { pageState } from "./screens.ts";

/** A person's ride does not roll on unseen. It stays paused until they are ready. */
export function pauseWhenHidden(game: Game): void {
  // A page is also hidden as it unloads, and a ride outlives a reload.
  let isLeaving = false;
  for (const type of ["pagehide", "pageshow"]) {
    addEventListener(type, () => {
      isLeaving = type === "pagehide";
    });
  }
  document.addEventListener("visibilitychange", () => {
    const { scene, renderer } = game.display;
    const isSeen = !document.hidden || Boolean(renderer?.xr.getSession());
    if (!isSeen && !isLeaving && scene?.hasPerson && pageState() === "riding") game.setPaused(true);
  });
}

import { messageOf } from "../../../base/files/input-error.ts";
import type { Audience } from "../../ride/audience.ts";
import { readCalibrationsFor } from "../../ride/open-calibration.ts";
import { servedGame } from "./page.ts";
import { seatView } from "./view-socket.ts";
import { serveWeb, type WebServer, type WebSite } from "./web-server.ts";

const VIEW_SOCKET = "/view";

/** Serves the game at `/`, with its views as the audience, beside any other pages and sockets. */
export async function serveGame(
  audience: Audience,
  site: Partial<WebSite> & Pick<WebSite, "listen">,
): Promise<WebServer> {
  readCalibrationsFor(audience);
  return serveWeb({
    ...site,
    pages: { ...(await servedGame(VIEW_SOCKET)), ...site.pages },
    sockets: { [VIEW_SOCKET]: (socket) => seatView(audience, socket), ...site.sockets },
  });
}

export async function openInBrowser(url: string): Promise<void> {
  const complain = (error: unknown): void => console.error(`Open ${url} in a browser (${messageOf(error)}).`);
  const { default: open } = await import("open");
  await open(url).then((browser) => browser.on("error", complain), complain);
}

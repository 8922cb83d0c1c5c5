import { readFile } from "node:fs/promises";
import { zipSync } from "fflate";
import type { FileSet } from "../../../base/files/file-source.ts";
import { packScenario } from "../../../load/scenario/packed.ts";
import { isFromOpenStreetMap, OSM_CREDIT } from "../../../model/network/credit.ts";
import type { Scenario } from "../../../model/scenario/scenario.ts";
import {
  type EmbeddedGame,
  type EmbeddedHost,
  HOST_ELEMENT,
  WORKER_ELEMENT,
  WORKER_PATH,
} from "../../ride/embedded-host.ts";

const SCRIPT_END = "</script>";

/** A page that the build wrote beside this program. */
export function builtPage(name: "kerbside.html" | "operator.html"): Promise<string> {
  return readFile(new URL(name, import.meta.url), "utf8");
}

/** A ride shows its map's credit too, but a page that holds OpenStreetMap's data passes them on. */
export async function pageFor(host: EmbeddedHost, holdsOsm = false): Promise<string> {
  // With no "<" left, nothing in a name can end the element.
  const json = JSON.stringify(host).replaceAll("<", "\\u003c");
  const element = `<script type="application/json" id="${HOST_ELEMENT}">${json}</script>`;
  const credit = holdsOsm ? `<meta name="copyright" content="${OSM_CREDIT.text}, ${OSM_CREDIT.url}">` : "";
  return (await builtPage("kerbside.html")).replace("</head>", () => `${element}${credit}</head>`);
}

/** The game by path, for a host behind a socket. Only dropped files need its worker, which is half of the page. */
export async function servedGame(socket: string): Promise<Record<string, string>> {
  const [before, rest] = (await pageFor({ socket })).split(`<script type="text/plain" id="${WORKER_ELEMENT}">`);
  const end = rest.indexOf(SCRIPT_END);
  return { "/": before + rest.slice(end + SCRIPT_END.length), [WORKER_PATH]: rest.slice(0, end) };
}

export function archiveOf(files: FileSet): string {
  return `data:application/zip;base64,${Buffer.from(zipSync(files)).toString("base64")}`;
}

/** The standalone game as a participant's page for this scenario. */
export async function bundledPage(
  scenario: Scenario,
  texts: Omit<EmbeddedGame, "request" | "archive">,
): Promise<string> {
  const { request, files } = await packScenario(scenario);
  return pageFor({ game: { ...texts, request, archive: archiveOf(files) } }, isFromOpenStreetMap(scenario.network));
}

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The text of the net that one of SUMO's tools makes from options and files. */
export function makeNet(tool, options, files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "kerbside-net-"));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    execFileSync(tool, [...options.split(" ").filter(Boolean), "-X", "never", "-o", "out.xml"], { cwd, stdio: "pipe" });
    return readFileSync(join(cwd, "out.xml"), "utf8");
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export const convert = (nodes, edges, options = "") =>
  makeNet("netconvert", `-n n.xml -e e.xml --offset.disable-normalization --no-turnarounds ${options}`, {
    "n.xml": `<nodes>${nodes}</nodes>`,
    "e.xml": `<edges>${edges}</edges>`,
  });

const ARMS = { W: [-150, 0], E: [150, 0], S: [0, -150], N: [0, 150] };

/** Four arms around `C` at the origin, with edges such as `WC` and `CE`. West to east is the major road. */
export function crossroads(type, options = "") {
  const nodes = Object.entries(ARMS).map(([id, [x, y]]) => `<node id="${id}" x="${x}" y="${y}"/>`);
  const edge = (from, to) =>
    `<edge id="${from}${to}" from="${from}" to="${to}" speed="13.89" priority="${/[WE]/.test(from + to) ? 2 : 1}"/>`;
  const edges = Object.keys(ARMS).map((arm) => edge(arm, "C") + edge("C", arm));
  return convert(`<node id="C" x="0" y="0" type="${type}"/>${nodes.join("")}`, edges.join(""), options);
}

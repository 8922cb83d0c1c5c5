import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { build } from "esbuild";
import WebSocket from "ws";
import { generatingPlugin } from "../../build/modules.mjs";

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];

const scratch = mkdtempSync(join(tmpdir(), "kerbside-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder, which goes when the process ends. */
export const scratchFolder = () => mkdtempSync(join(scratch, "in-"));

/** Bundles and loads `contents`, a module that re-exports from the source. */
export async function importSource(contents) {
  const outfile = join(scratchFolder(), "source.cjs");
  await build({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    platform: "node",
    external: ["playwright-core"],
    plugins: [generatingPlugin],
    logLevel: "error",
    outfile,
  });
  return createRequire(import.meta.url)(outfile);
}

/** The `roads` of a scenario: `size` streets each way, `block` metres apart. */
export function gridRoads(size, block, keys = {}) {
  const length = (size - 1) * block;
  return Array.from({ length: size }, (_, row) => {
    const points = [0, length].map((along) => [along, row * block]);
    return [
      { id: `street${row}`, points, ...keys },
      { id: `avenue${row}`, points: points.map(([x, y]) => [y, x]), ...keys },
    ];
  }).flat();
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export const startKerbside = (...args) => startCommand("dist/cli.js", ...args);

/** Starts a built command, and waits until it is ready. It is killed when this process ends. */
export async function startCommand(cliPath, ...args) {
  const child = spawn(process.execPath, [cliPath, ...args.map(String)], { stdio: ["ignore", "pipe", "inherit"] });
  const kill = () => child.kill("SIGKILL");
  process.on("exit", kill);
  const exited = once(child, "exit").finally(() => process.off("exit", kill));
  // A study names the operator's page first.
  const lines = createInterface(child.stdout);
  const ready = new Promise((resolve) => lines.on("line", (text) => text.startsWith("Ready") && resolve([text])));
  const [line] = await Promise.race([ready, exited]);
  if (!`${line}`.startsWith("Ready")) throw new Error(`kerbside ${args.join(" ")} did not start`);
  return { child, exited, url: `${line}`.trim().split(" ")[1] };
}

/** A view with no browser. `onFrame` gets the time and the rider's x of each frame. */
export async function watchFrames(pageUrl, onFrame) {
  const socket = new WebSocket(`${pageUrl.replace("http", "ws")}view`);
  socket.on(
    "message",
    (bytes, isFrame) => isFrame && onFrame({ time: bytes.readDoubleLE(0), x: bytes.readDoubleLE(8) }),
  );
  await once(socket, "open");
  return socket;
}

// An hour's ride with an EVI, a UDP bicycle, services, a stream, a view and a recording, while each peer in turn is
// killed and started again. It fails if a link does not recover, anything is missing or memory grows.
//   node test/bench/soak.bench.mjs [MINUTES] [TIME_SCALE]
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { freePort, gridRoads, importSource, percentile, scratchFolder, startKerbside } from "./support.mjs";

const [minutes = 60, timeScale = 15] = process.argv.slice(2).map(Number);
const RECOVERY_MS = 30_000;
const ALLOWED_GROWTH_MB = 5;
const folder = scratchFolder();
const [scenario, recordingPath] = [join(folder, "soak.json"), join(folder, "soak.kerbrec")];
const ports = {};
for (const name of ["evi", "bicycle", "services", "stream"]) ports[name] = await freePort();

const laser = { name: "laser", type: "laser_scanner", frequency: 5, streams: [{ type: "socket", port: ports.stream }] };
const keys = {
  roads: gridRoads(4, 150, { pavement: 6 }),
  crossings: [{ at: [150, 150], lights: true }],
  rider: { start: [200, 143], heading: 90 },
  traffic: { vehicles: 40, cyclists: 10 },
  robots: [{ name: "watcher", type: "bicycle", start: [100, 144], heading: 90, sensors: [laser] }],
};
writeFileSync(scenario, JSON.stringify({ version: 1, ...keys }));

const ride = await startKerbside(
  ...[scenario, "--port", 0, "--no-open", "--skip-menu", "--duration", minutes * 60, "--record", recordingPath],
  ...["--evi-connect-on-launch", "--evi-port", ports.evi, "--bicycle-port", ports.bicycle],
  ...["--services-port", ports.services, "--plugin", "test/bench/soak/probe.mjs"],
);
ports.view = new URL(ride.url).port;
const [seen, memory, acknowledged] = [{ time: 0 }, [], []];
createInterface(ride.child.stdout).on("line", (line) => {
  const { megabytes, ...motion } = JSON.parse(line);
  if (megabytes) memory.push(megabytes);
  Object.assign(seen, motion);
});
connect(ports.services, "127.0.0.1").end(`1 time set_time_scale [${timeScale}]\n`).resume();

function startPeer(role) {
  const child = spawn(process.execPath, ["test/bench/soak/peer.mjs", role, ports[role]]);
  createInterface(child.stdout).on("line", (line) => {
    seen[role] = true;
    if (role === "services" && line.includes("SUCCESS")) acknowledged.push(line.split(" ")[0]);
  });
  return { child, exited: once(child, "close") };
}

/** By role: how to start it, and the key of `seen` that says whether its link works. */
const peers = {
  evi: { start: () => startKerbside("evi", scenario, "--port", ports.evi), works: "fellowsMove" },
  bicycle: { start: startPeer, works: "riderMoves" },
  ...Object.fromEntries(["services", "stream", "view"].map((role) => [role, { start: startPeer, works: role }])),
};

const isOver = () => ride.child.exitCode !== null || ride.child.signalCode !== null;

async function until(what, holds) {
  for (const deadline = Date.now() + RECOVERY_MS; !holds() && !isOver(); await setTimeout(50)) {
    assert.ok(Date.now() < deadline, `${what} at ${seen.time} s`);
  }
}

let restarts = 0;
while (!isOver()) {
  for (const [role, peer] of Object.entries(peers)) {
    if (peer.process) {
      peer.process.child.kill("SIGKILL");
      await peer.process.exited;
      seen[role] = false;
      await until(`the loss of the ${role} does not show`, () => !seen[peer.works]);
    }
    const isRestart = Boolean(peer.process);
    peer.process = await peer.start(role);
    await until(`the ${role} does not recover`, () => seen[peer.works]);
    if (isOver()) break;
    if (isRestart) restarts++;
    if (isRestart) await setTimeout(1000);
  }
}
for (const peer of Object.values(peers)) peer.process?.child.kill("SIGKILL");
assert.equal(ride.child.exitCode, 0);

const { openRecording } = await importSource(
  'export { openRecording } from "./src/app/node/features/recording/open.ts";',
);
const recording = await openRecording(recordingPath);
const marks = new Set();
let ticks = 0;
for await (const batch of recording.batches()) {
  for (const { time, events } of batch) {
    assert.equal(Math.round(time * 100), ticks++);
    for (const { type, text } of events) if (type === "mark") marks.add(text);
  }
}
const lost = acknowledged.filter((id) => !marks.has(id));
const quarter = Math.floor(memory.length / 4);
// The first quarter is left to the compiler.
const [early, late] = [memory.slice(quarter, 2 * quarter), memory.slice(-quarter)].map((part) =>
  ["live", "resident"].map((kind) =>
    percentile(
      part.map((megabytes) => megabytes[kind]),
      0.5,
    ),
  ),
);
console.log(`${minutes} minutes, ${restarts} peers killed and back; ${ticks} ticks recorded`);
console.log(`${acknowledged.length} marks acknowledged, ${lost.length} of them missing from the recording`);
for (const [at, kind] of ["Live", "Resident"].entries()) {
  console.log(`${kind} memory, second and last quarter: ${early[at].toFixed(1)} and ${late[at].toFixed(1)} MB`);
}
assert.ok(recording.complete && ticks === minutes * 6000 && lost.length === 0, "something is lost");
assert.ok(late[0] - early[0] < ALLOWED_GROWTH_MB, "memory grows");

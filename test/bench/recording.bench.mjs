// Prints what recording costs in a ride of `town`: size, memory, time in the main thread, and how quickly it is read
// and analysed. Run it with `node --expose-gc`. Arguments: minutes (default 10), scenario (default town).
import { statSync } from "node:fs";
import { join } from "node:path";
import { importSource, scratchFolder } from "./support.mjs";

const [minutes = "10", name = "town"] = process.argv.slice(2);
const kerbside = await importSource(`
  export { analyseRecording } from "./src/analysis/result.ts";
  export { loadForCommand } from "./src/app/node/process/arguments.ts";
  export { nodeClock } from "./src/app/node/process/node-clock.ts";
  export { recordingFeature } from "./src/app/node/features/recording/feature.ts";
  export { openRecording } from "./src/app/node/features/recording/open.ts";
  export { pace } from "./src/app/ride/pacer.ts";
  export { Ride } from "./src/app/ride/ride.ts";
  export { sceneOf } from "./src/model/frames/scene.ts";
  export { Player } from "./src/links/recording/player.ts";`);

const record = join(scratchFolder(), "ride.kerbrec");
const scenario = await kerbside.loadForCommand(name, {});
const ride = new kerbside.Ride(scenario, { settings: { rider: true, autopilot: true }, end: minutes * 60 });
const costs = new Float32Array(minutes * 6000);
let hooksStart = 0;
ride.stopwatch = {
  now: () => performance.now(),
  record(system, start, end) {
    if (system === "recording") costs[ride.world.tick] = end - start;
    hooksStart = end;
  },
};
const files = { outputs: [], kept: [] };
await kerbside.recordingFeature.attach(ride, { flags: { record }, choice: {}, rideNumber: 1, files });
const memory = [];
ride.afterTick(({ tick }) => {
  costs[tick] += performance.now() - hooksStart;
  if ((tick + 1) % (costs.length / 6) !== 0) return;
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  memory.push(((heapUsed + external) / 1e6).toFixed(1));
});
ride.timeScale = Number.POSITIVE_INFINITY;
const { reason, error } = await kerbside.pace(ride, kerbside.nodeClock);
if (error) throw error;
const sorted = costs.subarray(0, ride.world.tick + 1).sort();
const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(3);
console.log(`${ride.world.time} s (${reason}), ${ride.world.roadUsersByName.size} road users at the end`);
console.log(`size: ${(statSync(record).size / 1e6).toFixed(2)} MB; memory along the way: ${memory.join(", ")} MB`);
console.log(`recording in a tick, ms: median ${at(0.5)}, 99th percentile ${at(0.99)}, 99.9th ${at(0.999)}`);

async function timed(label, task) {
  const before = process.cpuUsage();
  const result = await task();
  const { user, system } = process.cpuUsage(before);
  console.log(`${label}: ${Math.round((user + system) / 1000)} ms of CPU`);
  return result;
}
const recording = await timed("open", () => kerbside.openRecording(record));
const player = new kerbside.Player(recording, kerbside.sceneOf(scenario));
await timed("20 seeks", async () => {
  for (let seek = 20; seek > 0; seek--) await player.frameAt((recording.end * seek) / 21);
});
await timed("read all", async () => {
  for await (const _ of recording.batches());
});
await timed("analyse", () => kerbside.analyseRecording(recording, record, scenario));

// How long ticks take while the autopilot rides among 5,000 vehicles, in real time, with a view attached.
//   node test/bench/tick.bench.mjs [SECONDS] [record]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gridRoads, percentile, scratchFolder, startKerbside, watchFrames } from "./support.mjs";

const [seconds = 180, record] = process.argv.slice(2);
const SIZE = 20;
const folder = scratchFolder();
const [scenario, plugin, results, recording] = ["grid.json", "timer.mjs", "ticks.json", "ride.kerbrec"].map((name) =>
  join(folder, name),
);

const roads = gridRoads(SIZE, 200, { lanes: 2 });
const inner = Array.from({ length: SIZE - 2 }, (_, row) => 200 * (row + 1));
const crossings = inner.flatMap((x) => inner.map((y) => ({ at: [x, y], lights: true })));
const rider = { start: [1850, 1995] };
writeFileSync(scenario, JSON.stringify({ version: 1, roads, crossings, rider, traffic: { vehicles: 5000 } }));

// A tick ends where the next begins or the host returns to the event loop, so sending the frame counts too.
writeFileSync(
  plugin,
  `import { writeFileSync } from "node:fs";
  const ticks = [];
  let startMs, simulation;
  const stop = () => {
    if (startMs !== undefined) ticks.push(performance.now() - startMs);
    startMs = undefined;
  };
  const run = (state) => {
    stop();
    [startMs, simulation] = [performance.now(), state];
    process.nextTick(stop);
  };
  process.on("exit", () =>
    writeFileSync(${JSON.stringify(results)}, JSON.stringify({ ticks, users: simulation.roadUsers().length })));
  export default { systems: [{ name: "timer", after: "clock", run }] };`,
);

const options = ["--port", 0, "--no-open", "--skip-menu", "--autopilot", "--duration", seconds];
if (record) options.push("--record", recording);
const { exited, url } = await startKerbside(scenario, ...options, "--plugin", plugin);
let frames = 0;
await watchFrames(url, () => frames++);
await exited;

const { ticks, users } = JSON.parse(readFileSync(results, "utf8"));
// A page holds the ride after its first tick, which fills the streets, and the last one closes it.
const [first, ...ridden] = ticks.slice(0, -1);
const [median, p99, p999, worst] = [0.5, 0.99, 0.999, 1].map((share) => percentile(ridden, share).toFixed(2));
console.log(
  `${users} road users, ${ridden.length} ticks, ${frames} frames; the first tick took ${first.toFixed(0)} ms`,
);
console.log(`Tick: median ${median} ms, 99th percentile ${p99} ms, 99.9th ${p999} ms, worst ${worst} ms`);

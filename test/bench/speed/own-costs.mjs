// What a rider, parked cars, a later world, a recording and size cost.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gridRoads, percentile, scratchFolder } from "../support.mjs";
import { BOLOGNA, corpusTown, gridWithTrips, gridWithWanderers, secondsOf } from "./maps.mjs";
import { mediansOf, ROOT, report, runNode, simulate, whole } from "./runs.mjs";

async function compare(what, most, args, usualArgs) {
  const [cost, usual] = await mediansOf(5, ...[args, usualArgs].map((list) => () => simulate(...list).wallSeconds));
  report(what, cost / usual, { most }, `${cost.toFixed(2)} s against ${usual.toFixed(2)} s`);
}

export async function rider() {
  const bologna = corpusTown(BOLOGNA);
  if (!bologna) return;
  const args = secondsOf(bologna, 1800);
  await compare("Bologna with the autopilot, times its cost without", 1.3, [...args, "--autopilot"], args);
}

/** The arguments for a ride among 1,000 cars in rows of 20, `beside` metres from the middle of their streets. */
function rideAmongParked(roadKeys, beside) {
  const rows = Array.from({ length: 50 }, (_, row) => [30 + 200 * (row % 7), 200 * Math.floor(row / 7) - beside]);
  const scenario = {
    version: 1,
    roads: gridRoads(8, 200, roadKeys),
    scenery: { fill: false },
    rider: { start: { road: "street3", distance: 10 } },
    traffic: { parked: rows.map((at) => ({ at, count: 20 })) },
  };
  const path = join(scratchFolder(), "parked.scenario.json");
  writeFileSync(path, JSON.stringify(scenario));
  return [path, "--autopilot", "--end", 120];
}

export function parked() {
  const [inLane, onStrips] = [rideAmongParked({ laneWidth: 4.5 }, 3.5), rideAmongParked({ parking: true }, 4.3)];
  return compare("Cars parked in a lane, times as many on strips", 1.5, inLane, onStrips);
}

export function worlds() {
  const program = `
    const { loadSimulation } = await import(process.argv[1]);
    for (let world = 0; world < 3; world++) {
      const simulation = await loadSimulation(process.argv[2]);
      const startMs = performance.now();
      simulation.step(600);
      console.log((performance.now() - startMs) / 1000);
    }`;
  const args = [pathToFileURL(join(ROOT, "dist", "library.js")), gridWithTrips().configuration];
  const runs = [1, 2, 3].map(() => runNode("--input-type=module", "--eval", program, ...args).stdout.split("\n"));
  const [first, ...later] = [0, 1, 2].map((world) =>
    percentile(
      runs.map((lines) => Number(lines[world])),
      0.5,
    ),
  );
  const details = `600 s of the grid through the library: ${[first, ...later].map((time) => time.toFixed(2)).join(", ")} s`;
  report("The slower of two later worlds, times the first", Math.max(...later) / first, { most: 1.05 }, details);
}

export function tick() {
  const { stdout } = runNode(join(ROOT, "test", "bench", "tick.bench.mjs"), 120, "record");
  const what = "A tick among 5,000 vehicles while recording, 99.9th percentile in ms";
  report(what, Number(stdout.match(/99\.9th ([\d.]+)/)[1]), { most: 10 }, stdout.trim().replace("\n", "\n  "));
}

export function scaling() {
  const seconds = 120;
  for (const [count, size] of [
    [10_000, 20],
    [100_000, 62],
  ]) {
    const { rate, running, wallSeconds, megabytes } = simulate(...secondsOf(gridWithWanderers(size, count), seconds));
    const figures = `${whole(1e9 / rate)} ns per vehicle-step, ${(seconds / wallSeconds).toFixed(1)} times real time`;
    console.log(
      `${whole(running)} vehicles on a grid of ${size} × ${size}: ${figures}, ${whole(megabytes)} MB at most`,
    );
  }
}

// The autopilot's collisions, and how far it gets, on each map in the folder `osm` of KERBSIDE_SHARED (default ../shared).
//   node test/bench/autopilot.bench.mjs [--minutes 30] [--seed N] [MAP...]     (needs `npm run build`)
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { loadSimulation } from "../../dist/library.js";

const MAPS = resolve(process.env.KERBSIDE_SHARED ?? "../shared", "osm");
const STEP = 0.1;
/** A collision is of another's making only if the rider had stood, below so many m/s, for so many seconds. */
const STOOD = { speed: 0.05, seconds: 0.5 };
/** Metres that end a hold-up. */
const HEADWAY = 10;

const { values, positionals } = parseArgs({
  options: { minutes: { type: "string", default: "30" }, seed: { type: "string" } },
  allowPositionals: true,
});
const netOf = (map) => join(MAPS, map, "map.net.xml.gz");

async function rideOn(map) {
  const simulation = await loadSimulation(netOf(map), { autopilot: true, seed: values.seed && Number(values.seed) });
  const collisions = [];
  let [metres, movedAt, longestHold] = [0, 0, 0];
  let mark = { metres, time: 0 };
  while (simulation.time < 60 * values.minutes) {
    const events = simulation.step(STEP);
    const { name, speed } = simulation.rider();
    for (const { type, time, subject, other } of events) {
      if (type !== "collision" || (subject !== name && other !== name)) continue;
      collisions.push({ time, other: subject === name ? other : subject, isOwn: time - movedAt < STOOD.seconds });
    }
    if (Math.abs(speed) > STOOD.speed) movedAt = simulation.time;
    metres += speed * STEP;
    if (metres > mark.metres + HEADWAY) mark = { metres, time: simulation.time };
    longestHold = Math.max(longestHold, simulation.time - mark.time);
  }
  return { collisions, metres, longestHold };
}

for (const map of positionals.length > 0 ? positionals : readdirSync(MAPS).filter((name) => existsSync(netOf(name)))) {
  const { collisions, metres, longestHold } = await rideOn(map);
  const own = collisions.filter(({ isOwn }) => isOwn).length;
  console.log(
    `${map}: ${own} collisions of its own making, ${collisions.length - own} of others'; ` +
      `${(metres / 1000).toFixed(2)} km; held up for at most ${longestHold.toFixed(0)} s`,
  );
  for (const { time, other, isOwn } of collisions)
    console.log(`  ${time.toFixed(2)} s, with ${other}: ${isOwn ? "its own making" : "it stood"}`);
  if (own > 0) process.exitCode = 1;
}

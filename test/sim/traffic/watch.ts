import { bodyBox, boxDistance } from "../../../src/base/geometry/box.ts";
import { trafficStatistics } from "../../../src/sim/traffic/state/statistics.ts";
import { advance } from "../../support/scenarios.ts";
import { see } from "./street.ts";

/** Runs for some seconds. Returns what was seen of each named road user on every n-th tick, and the trips that ended. */
export function watch(simulation, seconds, names, { every = 10, afterTick = (_world) => {} } = {}) {
  const seen = Object.fromEntries(names.map((name) => [name, []]));
  const trips = new Map();
  const events = advance(simulation, seconds, (world) => {
    afterTick(world);
    for (const trip of trafficStatistics(world).finished) trips.set(trip.departure.name, trip);
    if (world.tick % every !== 0) return;
    for (const name of names) {
      const now = see(world, name);
      if (now) seen[name].push(now);
    }
  });
  return { seen, trips, events };
}

export const least = (track, read) => track.map(read).reduce((a, b) => Math.min(a, b), Infinity);
export const most = (track, read) => track.map(read).reduce((a, b) => Math.max(a, b), -Infinity);

/** The changes of a value from each sample to the next. */
export const steps = (track, read) => track.slice(1).map((now, at) => read(now, track[at]));

/** The least distance between two bodies over time. */
export function closest(a, b) {
  const box = ({ x, y, heading, length, width }) => bodyBox(x, y, heading, length, width);
  const others = new Map(b.map((sample) => [sample.time, sample]));
  const together = a.filter(({ time }) => others.has(time));
  if (together.length === 0) throw new Error("They were never on the road together");
  return least(together, (sample) => boxDistance(box(sample), box(others.get(sample.time))));
}

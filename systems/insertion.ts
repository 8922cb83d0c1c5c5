import { defineResource } from "../src/base/ecs/world.ts";
import { advanceLine, departureLines, waitingDepartures } from "../src/sim/traffic/departures.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { applicantFor, EntryFinder } from "../src/sim/traffic/trips/entry.ts";
import { admit } from "../src/sim/traffic/trips/lifecycle.ts";
import { defineSystem, trafficPeriod, type World } from "../src/sim/world/world.ts";

const entryFinderOf = defineResource("entry-finder", (world: World) => new EntryFinder(trafficOf(world)));

/** Lets each waiting vehicle onto the road as soon as that is safe for it and for those behind it. */
export const insertion = defineSystem(
  "insertion",
  (world) => {
    const traffic = trafficOf(world);
    const finder = entryFinderOf(world);
    const lines = departureLines(world);
    for (const [key, line] of lines) {
      while (line.head < line.waiting.length) {
        line.applicant ??= applicantFor(traffic, line.waiting[line.head]);
        const entry = finder.find(line.applicant);
        if (!entry) break;
        admit(traffic, line.applicant, entry, finder.random);
        advanceLine(line);
      }
      if (line.head === line.waiting.length) lines.delete(key);
    }
  },
  { period: trafficPeriod, entities: waitingDepartures },
);

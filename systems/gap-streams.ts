import { IDLE } from "../src/base/ecs/system.ts";
import { scriptOf } from "../src/model/scenario/script.ts";
import { reserveFor } from "../src/sim/script/streams/reserving.ts";
import { streamsOf } from "../src/sim/script/streams/stream.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { runWarnings } from "../src/sim/world/run-warnings.ts";
import { defineSystem, trafficPeriod, type World } from "../src/sim/world/world.ts";

function reserve(world: World): void {
  const reservations = streamsOf(world).flatMap((stream) => reserveFor(world, stream) ?? []);
  trafficOf(world).reservations.book("flows", reservations);
}

/** Sets the members of each flow with gaps off on time, and keeps its road reserved. */
export const gapStreams = defineSystem(
  "gap-streams",
  (world) => {
    for (const stream of streamsOf(world)) stream.advance();
    reserve(world);
  },
  {
    start: (world) => {
      if (world.settings.builtInTraffic) return;
      for (const { demand } of scriptOf(world).streams) {
        runWarnings(world).add("A flow with gaps was left out: it needs the built-in traffic", demand.id);
      }
    },
    period: (world) => (scriptOf(world).streams.length > 0 ? trafficPeriod(world) : IDLE),
    entities: (world) => streamsOf(world).reduce((sum, { members }) => sum + members.length, 0),
  },
);

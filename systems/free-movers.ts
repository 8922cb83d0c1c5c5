import { Or, query } from "bitecs";
import { moverMarkerOf } from "../src/sim/traffic/movers.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { DECISION_DELAY, defineSystem, trafficPeriod } from "../src/sim/world/world.ts";

/** Keeps drivers aware of everyone who books nothing, wherever they are and whichever way they go. */
export const freeMovers = defineSystem(
  "free-movers",
  (world) => {
    const { FreeMover, OnCarriageway } = world.components;
    const { marks, sweptMovers } = trafficOf(world);
    marks.clear();
    sweptMovers.clear();
    const movers = query(world, [Or(FreeMover, OnCarriageway)]);
    if (movers.length === 0) return;
    const marker = moverMarkerOf(world);
    for (const mover of movers) marker.mark(mover);
  },
  {
    // The index of the tracks takes longer to build than a tick lasts.
    start: (world) => {
      if (world.settings.builtInTraffic && world.settings.rider) moverMarkerOf(world);
    },
    period: trafficPeriod,
    delay: DECISION_DELAY.way,
    entities: (world) => query(world, [world.components.FreeMover]).length,
  },
);

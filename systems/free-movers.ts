import { Not, Or, query } from "bitecs";
import { defineQuery } from "../src/base/ecs/queries.ts";
import { stagesAnything } from "../src/model/scenario/script.ts";
import { parkedVehiclesOf } from "../src/sim/contact/parked.ts";
import { serviceDesk } from "../src/sim/robots/services/desk.ts";
import { noteCrowding } from "../src/sim/traffic/crowding.ts";
import { moverMarkerOf } from "../src/sim/traffic/movers.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { activeMoversOf } from "../src/sim/world/road-users.ts";
import { DECISION_DELAY, defineSystem, trafficPeriod, type World } from "../src/sim/world/world.ts";

const moversOf = defineQuery<World>(({ FreeMover, OnCarriageway, Parked }) => [
  Or(FreeMover, OnCarriageway),
  Not(Parked),
]);

function markParked(world: World): void {
  const mayHaveChanged = world.settings.tickPosesWanted || serviceDesk(world).isOpen || stagesAnything(world);
  if (mayHaveChanged) parkedVehiclesOf(world).refresh();
  moverMarkerOf(world).markParked();
}

/** Keeps drivers aware of everyone who books nothing, wherever they are and whichever way they go. */
export const freeMovers = defineSystem(
  "free-movers",
  (world) => {
    const traffic = trafficOf(world);
    traffic.marks.clear();
    traffic.sweptMovers.clear();
    traffic.crowded.clear();
    if (parkedVehiclesOf(world).obstructing.length > 0) markParked(world);
    for (const mover of moversOf(world)) moverMarkerOf(world).mark(mover);
    if (activeMoversOf(world).length > 0) noteCrowding(traffic, activeMoversOf(world));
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

import type { Departure } from "../src/model/demand/demand.ts";
import { parkedVehiclesOf } from "../src/sim/contact/parked.ts";
import { randomFleet } from "../src/sim/demand/random-traffic.ts";
import { insertWaiting, waitingDepartures } from "../src/sim/traffic/departures.ts";
import { moverMarkerOf } from "../src/sim/traffic/movers.ts";
import { defineSystem, trafficPeriod, type World } from "../src/sim/world/world.ts";

function hasOwnPlace(world: World, departure: Departure): boolean {
  const { departPos = "base" } = departure.ends;
  return !randomFleet(world).has(departure) && (typeof departPos === "number" || departPos === "base");
}

/** On the first step nothing is marked yet. Whoever is told where to start does, however close behind a parked car; the rest keep clear. */
function showParked(world: World): void {
  insertWaiting(world, { may: (departure) => hasOwnPlace(world, departure) });
  moverMarkerOf(world).markParked();
}

/** Lets each waiting vehicle onto the road as soon as that is safe for it and for those behind it. */
export const insertion = defineSystem(
  "insertion",
  (world) => {
    if (world.tick === 0 && parkedVehiclesOf(world).obstructing.length > 0) showParked(world);
    insertWaiting(world, { givesUp: (departure) => randomFleet(world).sendElsewhere(departure) });
  },
  { period: trafficPeriod, entities: waitingDepartures },
);

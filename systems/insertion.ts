import { randomFleet } from "../src/sim/demand/random-traffic.ts";
import { insertWaiting, waitingDepartures } from "../src/sim/traffic/departures.ts";
import { defineSystem, trafficPeriod } from "../src/sim/world/world.ts";

/** Lets each waiting vehicle onto the road as soon as that is safe for it and for those behind it. */
export const insertion = defineSystem(
  "insertion",
  (world) => insertWaiting(world, { givesUp: (departure) => randomFleet(world).sendElsewhere(departure) }),
  { period: trafficPeriod, entities: waitingDepartures },
);

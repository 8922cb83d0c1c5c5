import { sendDueDemand } from "../src/sim/demand/dispatch.ts";
import { randomFleet } from "../src/sim/demand/random-traffic.ts";
import { vehicleCount } from "../src/sim/traffic/state/statistics.ts";
import { walkersLeft } from "../src/sim/walkers/journeys.ts";
import { defineSystem, trafficPeriod } from "../src/sim/world/world.ts";

/** Asks for each vehicle and person when it is due, and keeps random traffic at its count. */
export const demand = defineSystem(
  "demand",
  (world) => {
    sendDueDemand(world);
    randomFleet(world).replaceFinished();
  },
  {
    period: trafficPeriod,
    entities: (world) => vehicleCount(world) + walkersLeft(world),
    start: (world) => {
      if (world.settings.builtInTraffic) randomFleet(world).fill();
    },
  },
);

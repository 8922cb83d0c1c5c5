import { sendDueDemand } from "../src/demand/dispatch.ts";
import { randomFleet } from "../src/demand/random-traffic.ts";
import { defineSystem, trafficPeriod } from "../src/simulation/world.ts";
import { vehicleCount } from "../src/traffic/statistics.ts";
import { walkersLeft } from "../src/walkers/journeys.ts";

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

import { Activity, Rest } from "../components/traffic.ts";
import { defineSystem, trafficPeriod } from "../src/simulation/world.ts";
import { chauffeurOf } from "../src/traffic/driving/chauffeur.ts";

import { trafficOf } from "../src/traffic/state/traffic.ts";
import { vehicleCount } from "../src/traffic/statistics.ts";

/** Gives each vehicle an acceleration with which it can always stop for what lies ahead, and lamps to match. */
export const carFollowing = defineSystem(
  "car-following",
  (world) => {
    const traffic = trafficOf(world);
    const chauffeur = chauffeurOf(world);
    const { activity, rest } = traffic.Drive;
    for (let vehicle = 0; vehicle < traffic.end; vehicle++) {
      if (rest[vehicle] === Rest.none && activity[vehicle] !== Activity.none) chauffeur.decide(vehicle);
    }
  },
  { period: trafficPeriod, entities: vehicleCount },
);

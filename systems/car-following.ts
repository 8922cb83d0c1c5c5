import { Activity, Rest } from "../components/traffic.ts";
import { defineSystem, trafficPeriod } from "../src/simulation/world.ts";
import { chauffeurOf } from "../src/traffic/driving/chauffeur.ts";
import { restOf } from "../src/traffic/driving/rest.ts";
import { trafficOf } from "../src/traffic/state/traffic.ts";
import { vehicleCount } from "../src/traffic/statistics.ts";

/** Gives each vehicle an acceleration with which it can always stop for what lies ahead, and lamps to match. */
export const carFollowing = defineSystem(
  "car-following",
  (world) => {
    const traffic = trafficOf(world);
    const chauffeur = chauffeurOf(world);
    const { activity, rest, speed, acceleration } = traffic.Drive;
    const { Motion, Lamps } = world.components;
    for (let vehicle = 0; vehicle < traffic.end; vehicle++) {
      if (activity[vehicle] === Activity.none || rest[vehicle] !== Rest.none) continue;
      acceleration[vehicle] = chauffeur.accelerationOf(vehicle);
      Motion.acceleration[vehicle] = acceleration[vehicle];
      Lamps.signals[vehicle] = chauffeur.signalsOf(vehicle);
      if (speed[vehicle] === 0 && acceleration[vehicle] === 0) rest[vehicle] = restOf(traffic, vehicle);
    }
  },
  { period: trafficPeriod, entities: vehicleCount },
);

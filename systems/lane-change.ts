import { Activity } from "../components/traffic.ts";
import { defineSystem, trafficPeriod } from "../src/simulation/world.ts";
import { steeringOf } from "../src/traffic/sideways/steering.ts";
import { trafficOf } from "../src/traffic/state/traffic.ts";
import { vehicleCount } from "../src/traffic/statistics.ts";

/** Keeps each vehicle on a lane that serves its route and speed, and clear of those whom it passes. */
export const laneChange = defineSystem(
  "lane-change",
  (world) => {
    const traffic = trafficOf(world);
    const steering = steeringOf(world);
    const { activity } = traffic.Drive;
    const { busy } = traffic.Sideways;
    steering.markAll();
    for (let vehicle = 0; vehicle < traffic.end; vehicle++) {
      if (activity[vehicle] === Activity.none) continue;
      const isDue = steering.isDue(vehicle);
      if (isDue || busy[vehicle]) steering.decide(vehicle, isDue);
    }
  },
  { period: trafficPeriod, entities: vehicleCount },
);

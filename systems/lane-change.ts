import { DECISION_DELAY, defineSystem, trafficPeriod } from "../src/simulation/world.ts";
import { steeringOf } from "../src/traffic/sideways/steering.ts";
import { trafficOf } from "../src/traffic/state/traffic.ts";
import { vehicleCount } from "../src/traffic/statistics.ts";

/** Keeps each vehicle on a lane that serves its route and speed, and clear of those whom it passes. */
export const laneChange = defineSystem("lane-change", (world) => steeringOf(trafficOf(world)).steerAll(), {
  period: trafficPeriod,
  delay: DECISION_DELAY.lane,
  entities: vehicleCount,
});

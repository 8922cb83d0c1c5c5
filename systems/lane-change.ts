import { steeringOf } from "../src/sim/traffic/sideways/steering.ts";
import { vehicleCount } from "../src/sim/traffic/state/statistics.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { DECISION_DELAY, defineSystem, trafficPeriod } from "../src/sim/world/world.ts";

/** Keeps each vehicle on a lane that serves its route and speed, and clear of those whom it passes. */
export const laneChange = defineSystem("lane-change", (world) => steeringOf(trafficOf(world)).steerAll(), {
  period: trafficPeriod,
  delay: DECISION_DELAY.lane,
  entities: vehicleCount,
});

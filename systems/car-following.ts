import { Activity, Rest } from "../components/traffic.ts";
import { driverOf } from "../src/sim/traffic/driving/driver.ts";
import { vehicleCount } from "../src/sim/traffic/state/statistics.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { DECISION_DELAY, defineSystem, trafficPeriod } from "../src/sim/world/world.ts";

/** Gives each vehicle an acceleration with which it can always stop for what lies ahead, and lamps to match. */
export const carFollowing = defineSystem(
  "car-following",
  (world) => {
    const traffic = trafficOf(world);
    const { Drive, awake } = traffic;
    const { decide, ease } = driverOf(traffic);
    for (let at = 0; at < awake.easingCount; at++) {
      const vehicle = awake.easing[at];
      if (Drive.rest[vehicle] === Rest.steady && Drive.activity[vehicle] !== Activity.none) ease(vehicle);
    }
    for (let at = 0; at < awake.count; at++) {
      const vehicle = awake.vehicles[at];
      if (Drive.activity[vehicle] !== Activity.none) decide(vehicle);
    }
  },
  { period: trafficPeriod, delay: DECISION_DELAY.acceleration, entities: vehicleCount },
);

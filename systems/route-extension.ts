import { IDLE } from "../src/base/ecs/system.ts";
import { randomFleet } from "../src/sim/demand/random-traffic.ts";
import { vehicleCount } from "../src/sim/traffic/state/statistics.ts";
import { DECISION_DELAY, defineSystem, trafficPeriod } from "../src/sim/world/world.ts";

/** Keeps random traffic from reaching the end of its route, and vanishing, before the rider's eyes. */
export const routeExtension = defineSystem("route-extension", (world) => randomFleet(world).extendRoutesInSight(), {
  period: (world) => (world.settings.rider && world.scenario.demand.random.length > 0 ? trafficPeriod(world) : IDLE),
  delay: DECISION_DELAY.route,
  entities: vehicleCount,
});

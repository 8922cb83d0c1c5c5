import { randomFleet } from "../src/demand/random-traffic.ts";
import { IDLE } from "../src/ecs/system.ts";
import { DECISION_DELAY, defineSystem, trafficPeriod } from "../src/simulation/world.ts";
import { vehicleCount } from "../src/traffic/statistics.ts";

/** Keeps random traffic from reaching the end of its route, and vanishing, before the rider's eyes. */
export const routeExtension = defineSystem("route-extension", (world) => randomFleet(world).extendRoutesInSight(), {
  period: (world) => (world.settings.rider && world.scenario.demand.random.length > 0 ? trafficPeriod(world) : IDLE),
  delay: DECISION_DELAY.route,
  entities: vehicleCount,
});

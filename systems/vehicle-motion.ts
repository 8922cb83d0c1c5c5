import { observe, onAdd } from "bitecs";
import { Activity } from "../components/traffic.ts";
import { defineResource, type Entity } from "../src/base/ecs/world.ts";
import { trafficStatistics, vehicleCount } from "../src/sim/traffic/state/statistics.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { retire } from "../src/sim/traffic/trips/lifecycle.ts";
import { motionOf } from "../src/sim/traffic/trips/motion.ts";
import { defineSystem, trafficPeriod, type World } from "../src/sim/world/world.ts";

const unsettledOf = defineResource((_: World): Entity[] => []);

function start(world: World): void {
  if (!world.settings.builtInTraffic) return;
  const traffic = trafficOf(world);
  observe(world, onAdd(world.components.Leaving), (entity: Entity) => {
    if (traffic.Drive.activity[entity] !== Activity.none) retire(traffic, entity, false);
  });
}

/** Moves every vehicle as it decided in the step before, so that all later systems find it where it is now. */
export const vehicleMotion = defineSystem(
  "vehicle-motion",
  (world) => {
    const traffic = trafficOf(world);
    const statistics = trafficStatistics(world);
    const unsettled = unsettledOf(world);
    const { advanceAll, settle } = motionOf(traffic);
    traffic.time = world.time;
    traffic.turn++;
    statistics.vehicleSteps += statistics.running;
    statistics.finished.length = 0;
    while (statistics.withdrawn.length > 0) statistics.finished.push(...statistics.withdrawn.splice(0, 1000));
    const count = advanceAll(unsettled);
    for (let at = 0; at < count; at++) settle(unsettled[at]);
  },
  { period: trafficPeriod, start, entities: vehicleCount },
);

import { IDLE } from "../src/base/ecs/system.ts";
import { poserOf } from "../src/sim/traffic/poses.ts";
import { vehicleCount } from "../src/sim/traffic/state/statistics.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { defineSystem, trafficPeriod, type World } from "../src/sim/world/world.ts";

function period(world: World): number {
  const { builtInTraffic, posesWanted, tickPosesWanted } = world.settings;
  if (!builtInTraffic || !posesWanted) return IDLE;
  return tickPosesWanted ? 1 : trafficPeriod(world);
}

/** Keeps the poses of all vehicles true on traffic steps, and of those that someone may see on every tick. */
export const vehiclePoses = defineSystem(
  "vehicle-poses",
  (world) => {
    const traffic = trafficOf(world);
    if (traffic.time === world.time) poserOf(traffic).showAll();
    else poserOf(traffic).showNear();
  },
  { period, entities: vehicleCount },
);

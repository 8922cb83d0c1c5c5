import { IDLE } from "../src/base/ecs/system.ts";
import { poserOf } from "../src/sim/traffic/poses.ts";
import { vehicleCount } from "../src/sim/traffic/state/statistics.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { defineSystem } from "../src/sim/world/world.ts";

/** Keeps the poses of all vehicles true on traffic steps, and of those that someone may see on every tick. */
export const vehiclePoses = defineSystem(
  "vehicle-poses",
  (world, dt) => {
    const traffic = trafficOf(world);
    if (traffic.time === world.time) poserOf(traffic).poseAll(dt);
    else poserOf(traffic).poseNear(dt);
  },
  {
    period: ({ settings }) => (settings.builtInTraffic && settings.posesWanted ? 1 : IDLE),
    entities: vehicleCount,
  },
);

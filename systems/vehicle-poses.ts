import { IDLE } from "../src/ecs/system.ts";
import { defineSystem } from "../src/simulation/world.ts";
import { poserOf } from "../src/traffic/poses.ts";
import { trafficOf } from "../src/traffic/state/traffic.ts";
import { vehicleCount } from "../src/traffic/statistics.ts";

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

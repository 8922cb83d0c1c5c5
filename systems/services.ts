import { IDLE } from "../src/base/ecs/system.ts";
import { fleet, spawnRobots } from "../src/sim/robots/devices/fleet.ts";
import { serviceDesk } from "../src/sim/robots/services/desk.ts";
import { directory } from "../src/sim/robots/services/directory.ts";
import { dispatchCalls, preemptRunningCalls } from "../src/sim/robots/services/dispatch.ts";
import { wakeSleepers } from "../src/sim/robots/services/time-services.ts";
import { defineSystem } from "../src/sim/world/world.ts";

/** Answers the service calls that have come, in their order. Its start builds the robots that offer them. */
export const services = defineSystem(
  "services",
  (world) => {
    wakeSleepers(world);
    dispatchCalls(world);
  },
  {
    start(world) {
      spawnRobots(world);
      // Now, so that an overlay that does not fit its component fails the start.
      if (fleet(world).robots.size > 0) directory(world);
    },
    period: (world) => (serviceDesk(world).isOpen ? 1 : IDLE),
    finish: preemptRunningCalls,
    entities: (world) => fleet(world).robots.size,
  },
);

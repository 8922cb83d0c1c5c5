import { Not, query } from "bitecs";
import { attendToGoto } from "../src/sim/robots/devices/actuators.ts";
import { driveRobot } from "../src/sim/robots/devices/driving.ts";
import { actOnStream, fleet, takeTurn } from "../src/sim/robots/devices/fleet.ts";
import { periodWith } from "../src/sim/world/road-users.ts";
import { defineSystem } from "../src/sim/world/world.ts";

/** Lets each actuator that is due take the newest command on its streams, then moves the robots as they were told. */
export const actuators = defineSystem(
  "actuators",
  (world, dt) => {
    const { Actuator, Robot, Controls, Frozen } = world.components;
    const { devices } = fleet(world);
    for (const entity of query(world, [Actuator])) {
      const actuator = devices.get(entity);
      if (!actuator) continue;
      attendToGoto(world, actuator);
      if (takeTurn(world, entity)) actOnStream(world, actuator);
    }
    for (const robot of query(world, [Robot, Controls, Not(Frozen)])) driveRobot(world, robot, dt);
  },
  {
    period: (world) => periodWith(world, world.components.Actuator),
    entities: (world) => query(world, [world.components.Actuator]).length,
  },
);

import { Not, query } from "bitecs";
import { attendToGoto } from "../src/robots/actuators.ts";
import { driveRobot } from "../src/robots/driving.ts";
import { actOnStream, fleet, takeTurn } from "../src/robots/fleet.ts";
import { periodWith } from "../src/simulation/road-users.ts";
import { defineSystem } from "../src/simulation/world.ts";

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

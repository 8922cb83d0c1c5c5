import { Not, query } from "bitecs";
import { attendToGoto } from "../src/robots/actuators.ts";
import { driveRobot } from "../src/robots/driving.ts";
import { act, fleet, takeTurn } from "../src/robots/fleet.ts";
import { describeFailure } from "../src/robots/services/service.ts";
import { periodWith } from "../src/simulation/road-users.ts";
import { runWarnings } from "../src/simulation/run-warnings.ts";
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
      const { command } = actuator;
      if (!takeTurn(world, entity) || !command) continue;
      actuator.command = undefined;
      try {
        act(world, actuator, command);
      } catch (error) {
        runWarnings(world).add(`${actuator.setup.name} ignored a command: ${describeFailure(error)}`);
      }
    }
    for (const robot of query(world, [Robot, Controls, Not(Frozen)])) driveRobot(world, robot, dt);
  },
  {
    period: (world) => periodWith(world, world.components.Actuator),
    entities: (world) => query(world, [world.components.Actuator]).length,
  },
);

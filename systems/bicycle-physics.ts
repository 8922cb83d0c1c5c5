import { hasComponent, Not, query } from "bitecs";
import { defineQuery } from "../src/base/ecs/queries.ts";
import { bicycleModels } from "../src/sim/bicycle/bicycle-model.ts";
import { rideByControls, rideOnStand } from "../src/sim/bicycle/bicycle-motion.ts";
import { periodWith } from "../src/sim/world/road-users.ts";
import { defineSystem, type World } from "../src/sim/world/world.ts";

const simulatedBicycles = defineQuery<World>(({ Bicycle, Controls, Commanded, Frozen }) => [
  Bicycle,
  Controls,
  Not(Commanded),
  Not(Frozen),
]);

/** Moves each simulated bicycle by pedal power, resistance and brakes, leaning and steering as the Whipple model says. */
export const bicyclePhysics = defineSystem(
  "bicycle-physics",
  (world, dt) => {
    const { Bicycle, Stand } = world.components;
    const models = bicycleModels(world);
    for (const bicycle of simulatedBicycles(world)) {
      const hasHandlebar = hasComponent(world, bicycle, Stand) && !Number.isNaN(Stand.steer[bicycle]);
      const ride = hasHandlebar ? rideOnStand : rideByControls;
      ride(world, bicycle, models[Bicycle.model[bicycle]], dt);
    }
  },
  {
    period: (world) => periodWith(world, world.components.Bicycle),
    entities: (world) => query(world, [world.components.Bicycle]).length,
  },
);

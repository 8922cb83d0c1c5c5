import { addComponent } from "bitecs";
import { IDLE } from "../src/base/ecs/system.ts";
import { attach } from "../src/base/ecs/world.ts";
import { scriptOf } from "../src/model/scenario/script.ts";
import { spawnRoadUser } from "../src/sim/world/road-users.ts";
import { defineSystem, type World } from "../src/sim/world/world.ts";

function park(world: World): void {
  const { Pose, Parked, FreeMover } = world.components;
  for (const vehicle of scriptOf(world).parked) {
    const entity = spawnRoadUser(world, vehicle);
    attach(world, entity, Pose, vehicle.pose);
    addComponent(world, entity, Parked);
    if (vehicle.obstructs) addComponent(world, entity, FreeMover);
  }
}

/** Puts the scenario's parked vehicles in place before the first tick. Traffic sees those that stand in its way. */
export const parking = defineSystem("parking", () => {}, { start: park, period: () => IDLE });

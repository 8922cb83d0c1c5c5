import { addComponent } from "bitecs";
import { attach, type Entity } from "../../base/ecs/world.ts";
import type { RiderSetup } from "../../model/scenario/rider.ts";
import { KINDS } from "../../model/vehicles/kinds.ts";
import { spawnRoadUser } from "../world/road-users.ts";
import type { World } from "../world/world.ts";
import { bicycleModelIndex } from "./bicycle-model.ts";

/** Puts a simulated bicycle or car somewhere, upright and going straight. */
export function placeRidden(world: World, entity: Entity, start: RiderSetup["start"]): void {
  const { Pose, Motion, Steering, Bicycle } = world.components;
  attach(world, entity, Pose, { x: start.x, y: start.y, z: start.z, heading: start.heading, pitch: 0 });
  attach(world, entity, Motion, { speed: start.speed, acceleration: 0 });
  attach(world, entity, Steering, { steer: 0, lean: 0 });
  Bicycle.leanRate[entity] = 0;
  Bicycle.steerRate[entity] = 0;
}

/** A road user of the size of a ridden bicycle or car, which nothing moves yet. */
export function spawnBody(
  world: World,
  { name, vehicle, bicycle }: Pick<RiderSetup, "name" | "vehicle" | "bicycle">,
): Entity {
  return spawnRoadUser(world, { name, typeName: "ego-type", shape: vehicle, ...KINDS[vehicle].ridden.body(bicycle) });
}

/** Makes a free mover whose physics follow its `Controls`. Whoever removes that component moves it themselves. */
export function spawnRidden(
  world: World,
  { name, vehicle, bicycle, start }: Pick<RiderSetup, "name" | "vehicle" | "bicycle" | "start">,
): Entity {
  const { Controls, FreeMover, Bicycle, Car } = world.components;
  const entity = spawnBody(world, { name, vehicle, bicycle });
  addComponent(world, entity, FreeMover);
  attach(world, entity, Controls, { power: 0, brake: 0, steer: 0 });
  if (KINDS[vehicle].ridden.physics === "car") addComponent(world, entity, Car);
  else attach(world, entity, Bicycle, { model: bicycleModelIndex(world, bicycle), leanRate: 0, steerRate: 0 });
  placeRidden(world, entity, start);
  return entity;
}

export function spawnRider(world: World): Entity {
  const rider = spawnRidden(world, world.scenario.rider);
  addComponent(world, rider, world.components.Rider);
  return rider;
}

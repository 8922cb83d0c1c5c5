import { addComponent } from "bitecs";
import { attach, type Entity } from "../../base/ecs/world.ts";
import type { RiderSetup } from "../../model/scenario/rider.ts";
import { rearToFront } from "../../model/vehicles/bicycle-parameters.ts";
import { spawnRoadUser } from "../world/road-users.ts";
import type { World } from "../world/world.ts";
import { bicycleModelIndex } from "./bicycle-model.ts";

const CAR_BODY = { shape: "car", length: 4.4, width: 1.8, height: 1.5, colour: 0x1f6fb5 } as const;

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
export function spawnBody(world: World, { name, vehicle, bicycle }: Omit<RiderSetup, "route" | "start">): Entity {
  const length = bicycle.rearWheel.radius + rearToFront(bicycle);
  const body =
    vehicle === "car" ? CAR_BODY : ({ shape: "bicycle", length, width: 0.65, height: 1.7, colour: 0xe4572e } as const);
  return spawnRoadUser(world, { name, typeName: "ego-type", ...body });
}

/** Makes a free mover whose physics follow its `Controls`. Whoever removes that component moves it themselves. */
export function spawnRidden(world: World, { name, vehicle, bicycle, start }: Omit<RiderSetup, "route">): Entity {
  const { Controls, FreeMover, Bicycle, Car } = world.components;
  const entity = spawnBody(world, { name, vehicle, bicycle });
  addComponent(world, entity, FreeMover);
  attach(world, entity, Controls, { power: 0, brake: 0, steer: 0 });
  if (vehicle === "car") addComponent(world, entity, Car);
  else attach(world, entity, Bicycle, { model: bicycleModelIndex(world, bicycle), leanRate: 0, steerRate: 0 });
  placeRidden(world, entity, start);
  return entity;
}

export function spawnRider(world: World): Entity {
  const rider = spawnRidden(world, world.scenario.rider);
  addComponent(world, rider, world.components.Rider);
  return rider;
}

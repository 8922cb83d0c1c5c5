import { addComponent, hasComponent, Not, query } from "bitecs";
import { defineQuery } from "../../base/ecs/queries.ts";
import { IDLE } from "../../base/ecs/system.ts";
import { attach, type Entity, spawn } from "../../base/ecs/world.ts";
import { NONE } from "../../model/network/network.ts";
import type { RoadUserDescription } from "../../model/scenario/script.ts";
import { Shape } from "../../model/vehicles/kinds.ts";
import type { World } from "./world.ts";

/** Makes a road user, at rest at the origin and on no lane. May replace the arrays of every store. */
export function spawnRoadUser(world: World, description: RoadUserDescription): Entity {
  const { RoadUser, Body, Pose, Motion, Steering, Lamps, LanePlace } = world.components;
  const { name, typeName, shape, colour, length, width, height } = description;
  const entity = spawn(world);
  attach(world, entity, RoadUser, { serial: ++world.lastSerial, name, typeName, shape: Shape[shape], colour });
  attach(world, entity, Body, { length, width, height });
  attach(world, entity, Pose, { x: 0, y: 0, z: 0, heading: 0, pitch: 0 });
  attach(world, entity, Motion, { speed: 0, acceleration: 0 });
  attach(world, entity, Steering, { steer: 0, lean: 0 });
  attach(world, entity, Lamps, { signals: 0 });
  attach(world, entity, LanePlace, { lane: NONE, position: 0, lateral: 0 });
  world.roadUsersByName.set(name, entity);
  return entity;
}

/** It stays, marked `Leaving`, until the end of the tick. */
export function removeRoadUser(world: World, entity: Entity): void {
  addComponent(world, entity, world.components.Leaving);
}

/** False once it is leaving, from when its pose is no longer kept true. */
export function isStaying(world: World, entity: Entity): boolean {
  const { RoadUser, Leaving } = world.components;
  return hasComponent(world, entity, RoadUser) && !hasComponent(world, entity, Leaving);
}

export const roadUsersOf = defineQuery<World>(({ RoadUser }) => [RoadUser]);
/** The free movers who are not parked. */
export const activeMoversOf = defineQuery<World>(({ FreeMover, Parked }) => [FreeMover, Not(Parked)]);
export const ridersOf = defineQuery<World>(({ Rider }) => [Rider]);

export function riderOf(world: World): Entity | undefined {
  return ridersOf(world).at(0);
}

/** The period of a system that runs on every tick if any entity has this component from the start. */
export function periodWith(world: World, component: object): number {
  return query(world, [component]).length > 0 ? 1 : IDLE;
}

/** Where the rider is or, without one, would start. */
export function riderPlace(world: World): { x: number; y: number } {
  const { Pose } = world.components;
  const rider = riderOf(world);
  return rider === undefined ? world.scenario.rider.start : { x: Pose.x[rider], y: Pose.y[rider] };
}

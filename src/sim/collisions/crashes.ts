import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { direct, stopDead } from "../traffic/orders/orders.ts";
import { isBuiltInVehicle } from "../traffic/state/traffic.ts";
import type { World } from "../world/world.ts";

/** Seconds for which a vehicle stands after a collision, before its driver goes on. */
const STANDSTILL = 5;
/** Metres. One that would shove somebody further than this while it brakes does not get to brake. */
const LONGEST_SHOVE = 0.1;

/** By the vehicle's name: whom it has touched, and when it last moved. */
const crashes = defineResource((_: World) => new Map<string, { mover: string; movedAt: number }>());

/** Stops a vehicle under orders that touches a free mover, and goes into them at `push` m/s. */
export function crash(world: World, vehicle: Entity, mover: Entity, push: number): void {
  const { RoadUser, Motion, Driver, PathFollower } = world.components;
  crashes(world).set(RoadUser.name[vehicle], { mover: RoadUser.name[mover], movedAt: world.time });
  direct(world, vehicle, { crashed: 1 });
  const isBuiltIn = isBuiltInVehicle(world, vehicle);
  const brakingSeconds = Motion.speed[vehicle] / (isBuiltIn ? Driver : PathFollower).emergencyDecel[vehicle];
  if ((push * brakingSeconds) / 2 <= LONGEST_SHOVE) return;
  if (isBuiltIn) stopDead(world, vehicle);
  else Motion.speed[vehicle] = 0;
}

export function hasCrashedWith(world: World, vehicle: Entity, mover: Entity): boolean {
  const { name } = world.components.RoadUser;
  return crashes(world).get(name[vehicle])?.mover === name[mover];
}

/** A vehicle that stayed for good would bar the way of a rider who cannot back up, as on a real bicycle. */
export function releaseCrashed(world: World): void {
  for (const [name, state] of crashes(world)) {
    const vehicle = world.roadUsersByName.get(name);
    if (vehicle !== undefined && world.components.Motion.speed[vehicle] > 0) state.movedAt = world.time;
    if (world.time - state.movedAt < STANDSTILL) continue;
    crashes(world).delete(name);
    if (vehicle !== undefined) direct(world, vehicle, { crashed: 0 });
  }
}

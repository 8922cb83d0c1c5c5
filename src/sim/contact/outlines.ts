import { Signal } from "../../../components/road-user.ts";
import type { Entity } from "../../base/ecs/world.ts";
import { type Box, bodyBox, doorBox } from "../../base/geometry/box.ts";
import type { World } from "../world/world.ts";

export function roadUserBox({ components: { Pose, Body } }: World, entity: Entity): Box {
  return bodyBox(Pose.x[entity], Pose.y[entity], Pose.heading[entity], Body.length[entity], Body.width[entity]);
}

/** The doors that `Signal` flags say are open. */
export function openDoorBoxes(body: Box, signals: number): Box[] {
  const doors: Box[] = [];
  if (signals & Signal.leftDoor) doors.push(doorBox(body, 1));
  if (signals & Signal.rightDoor) doors.push(doorBox(body, -1));
  return doors;
}

/** A box and its velocity in m/s. */
export interface MovingBox {
  box: Box;
  velocityX: number;
  velocityY: number;
}

/** A road user's body and open doors. */
export function movingParts(world: World, entity: Entity): MovingBox[] {
  const { Motion, Lamps } = world.components;
  const body = roadUserBox(world, entity);
  const velocityX = body.cos * Motion.speed[entity];
  const velocityY = body.sin * Motion.speed[entity];
  const parts = [{ box: body, velocityX, velocityY }];
  for (const box of openDoorBoxes(body, Lamps.signals[entity])) parts.push({ box, velocityX, velocityY });
  return parts;
}

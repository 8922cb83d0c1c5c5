import { hasComponent } from "bitecs";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { type Box, mayBeWithin, penetration } from "../../base/geometry/box.ts";
import { LEVEL_GAP } from "../../model/network/lane-finder.ts";
import { kindOf } from "../../model/vehicles/kinds.ts";
import { type MovingBox, movingParts, roadUserBox } from "../contact/outlines.ts";
import { isInPassage } from "../contact/passages.ts";
import { isOnLevel, type Wall, wallIndex } from "../contact/walls.ts";
import { isMoving } from "../traffic/orders/orders.ts";
import { isBuiltInVehicle } from "../traffic/state/traffic.ts";
import { isStaying } from "../world/road-users.ts";
import { emit, type World } from "../world/world.ts";
import { crash } from "./crashes.ts";
import { pushOut } from "./push-out.ts";

/** What a free mover may run into. */
interface Obstacle extends MovingBox {
  name: string;
  /** Only of an object. */
  kind?: string;
  /** None for a building or an object. */
  entity?: Entity;
  /** A contact with a person is reported, but stops nobody. */
  solid: boolean;
}

/** A contact lasts until the two have been further apart than `metres` for `seconds`. */
export const PARTING = { metres: 0.1, seconds: 0.5 };
/** Metres beyond a vehicle's body that its open door may reach. */
export const DOOR_REACH = 1.2;

/** m/s: from which a vehicle moves, and from which it pushes a mover. */
const MOVING = 0.3;
const PUSHING = 0.05;

interface Contact {
  /** When the two were last close. */
  seen: number;
  /** A vehicle that is moved from elsewhere cannot be stopped. It goes through the mover, which stays where it was hit. */
  isOverrun: boolean;
}

/** By the names of each pair that is in contact. */
const openContacts = defineResource((_: World) => new Map<string, Contact>());

export function forgetPartedContacts(world: World): void {
  const contacts = openContacts(world);
  for (const [pair, { seen }] of contacts) if (world.time - seen > PARTING.seconds) contacts.delete(pair);
}

/** Metres to the east, west, north or south beyond which two poses are too far apart for a contact. */
function contactReach({ components: { Body } }: World, one: Entity, other: Entity): number {
  return Body.length[one] + Body.width[one] + Body.length[other] + Body.width[other] + DOOR_REACH;
}

function usersAround(world: World, mover: Entity, candidates: readonly Entity[]): Entity[] {
  const { x, y, z } = world.components.Pose;
  const around: Entity[] = [];
  for (const other of candidates) {
    const reach = contactReach(world, mover, other);
    if (Math.abs(x[other] - x[mover]) > reach || Math.abs(y[other] - y[mover]) > reach || other === mover) continue;
    if (Math.abs(z[other] - z[mover]) < LEVEL_GAP) around.push(other);
  }
  return around;
}

function isNear(body: Box, box: Box): boolean {
  return mayBeWithin(body, box, 2 * PARTING.metres) && penetration(body, box).depth >= -PARTING.metres;
}

/** Whether a mover is within `PARTING` of anyone or anything. On nearly all ticks it is not. */
function isInTouch(world: World, mover: Entity, users: readonly Entity[], walls: readonly Wall[]): boolean {
  if (users.length + walls.length === 0) return false;
  const body = roadUserBox(world, mover);
  for (const user of users) for (const { box } of movingParts(world, user)) if (isNear(body, box)) return true;
  for (const { box } of walls) if (isNear(body, box)) return true;
  return false;
}

function obstaclesAround(world: World, mover: Entity, candidates: readonly Entity[]): Obstacle[] {
  const { Pose, Body, RoadUser, OnFoot } = world.components;
  const users = usersAround(world, mover, candidates);
  const walls = wallIndex(world).wallsNear(Pose.x[mover], Pose.y[mover], Body.length[mover] + Body.width[mover]);
  const obstacles: Obstacle[] = [];
  if (!isInTouch(world, mover, users, walls)) return obstacles;
  // In one order, however they were found.
  for (const entity of users.filter((user) => isStaying(world, user)).sort((a, b) => a - b)) {
    // Whoever runs into a rider on foot has to stop, as for any rider.
    const solid = kindOf(RoadUser.shape[entity]).isSolid || hasComponent(world, entity, OnFoot);
    for (const part of movingParts(world, entity))
      obstacles.push({ ...part, name: RoadUser.name[entity], solid, entity });
  }
  const body = roadUserBox(world, mover);
  for (const wall of walls) {
    const { id, box, object } = wall;
    if (!isOnLevel(wall, Pose.z[mover]) || !isNear(body, box)) continue;
    if (!isInPassage(world.scenario.network, body, wall, hasComponent(world, mover, OnFoot)))
      obstacles.push({ name: id, kind: object?.kind, box, velocityX: 0, velocityY: 0, solid: true });
  }
  return obstacles;
}

function reportCollision(world: World, mover: Entity, body: Box, obstacle: Obstacle): void {
  const { RoadUser, Motion, Pose } = world.components;
  const speed = Motion.speed[mover];
  const value = Math.hypot(body.cos * speed - obstacle.velocityX, body.sin * speed - obstacle.velocityY);
  emit(world, {
    type: "collision",
    subject: RoadUser.name[mover],
    other: obstacle.name,
    ...(obstacle.kind && { text: obstacle.kind }),
    value,
    x: Pose.x[mover],
    y: Pose.y[mover],
  });
}

/** What touching something solid does to both. Nobody is shoved along: whoever goes into the other has to give. */
function collide(
  world: World,
  mover: Entity,
  obstacle: Obstacle,
  contact: Contact,
  isImpact: boolean,
  dt: number,
): void {
  const { Controls, Motion, Parked, PathFollower } = world.components;
  const { entity: other, velocityX, velocityY } = obstacle;
  const body = roadUserBox(world, mover);
  const normal = penetration(body, obstacle.box);
  const push = velocityX * normal.x + velocityY * normal.y;
  const ownPush = -Motion.speed[mover] * (body.cos * normal.x + body.sin * normal.y);
  const isBuiltIn = other !== undefined && isBuiltInVehicle(world, other);
  const isSimulated = other !== undefined && hasComponent(world, other, Controls);
  if (isBuiltIn && !hasComponent(world, mover, Parked)) {
    // The side of a vehicle that turns pushes too, which only shows in how far it came in since the last tick.
    const isPushedOut = !isImpact && hasComponent(world, mover, Controls);
    const sweep = isPushedOut && isMoving(world, other) ? normal.depth / dt - ownPush : 0;
    if (isImpact || Math.max(push, sweep) > PUSHING) crash(world, other, mover, Math.max(push, sweep));
  }
  const isOnPath = other !== undefined && hasComponent(world, other, PathFollower);
  if (isOnPath && (isImpact || push > PUSHING)) crash(world, other, mover, push);
  if (isImpact && other !== undefined && hasComponent(world, mover, PathFollower)) crash(world, mover, other, ownPush);
  if (!hasComponent(world, mover, Controls)) return;
  if (isImpact && Math.hypot(velocityX, velocityY) > MOVING) {
    Motion.speed[mover] = 0;
    if (isSimulated) Motion.speed[other] = 0;
  }
  contact.isOverrun ||= push > MOVING && !isBuiltIn && !isOnPath && !isSimulated;
  const otherGives = isSimulated && push > Math.max(ownPush, 0);
  if (!contact.isOverrun && !otherGives) pushOut(world, mover, obstacle, isImpact, dt);
}

/** Reports each contact of a free mover once, and keeps it and whatever is solid apart. True if it has any. */
export function resolveContacts(world: World, mover: Entity, candidates: readonly Entity[], dt: number): boolean {
  let hasContact = false;
  for (const obstacle of obstaclesAround(world, mover, candidates)) {
    const contacts = openContacts(world);
    const body = roadUserBox(world, mover);
    const { depth } = penetration(body, obstacle.box);
    if (depth < -PARTING.metres) continue;
    const pair = JSON.stringify([world.components.RoadUser.name[mover], obstacle.name].sort());
    const known = contacts.get(pair);
    if (known) known.seen = world.time;
    hasContact ||= known !== undefined || depth > 0;
    if (depth <= 0) continue;
    const contact = known ?? { seen: world.time, isOverrun: false };
    contacts.set(pair, contact);
    if (!known) reportCollision(world, mover, body, obstacle);
    if (obstacle.solid) collide(world, mover, obstacle, contact, !known, dt);
  }
  return hasContact;
}

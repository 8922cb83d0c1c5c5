import { hasComponent } from "bitecs";
import { Shape } from "../../components/road-user.ts";
import { defineResource, type Entity } from "../ecs/world.ts";
import { type Box, penetration } from "../geometry/box.ts";
import { LEVEL_GAP } from "../network/lane-finder.ts";
import { emit, type World } from "../simulation/world.ts";
import { buildingIndex } from "./buildings.ts";
import { type MovingBox, movingParts, roadUserBox } from "./outlines.ts";
import { isInPassage } from "./passages.ts";
import { pushOut } from "./push-out.ts";

/** What a free mover may run into. */
interface Obstacle extends MovingBox {
  name: string;
  /** A contact with a person is reported, but stops nobody. */
  solid: boolean;
}

/** A contact lasts until the two have been further apart than `metres` for `seconds`. */
const PARTING = { metres: 0.1, seconds: 0.5 };
/** Metres beyond a vehicle's body that its open door may reach. */
const DOOR_REACH = 1.2;

/** When each pair that is in contact was last seen close, by their names. */
const openContacts = defineResource((_: World) => new Map<string, number>());

export function forgetPartedContacts(world: World): void {
  const contacts = openContacts(world);
  for (const [pair, seen] of contacts) if (world.time - seen > PARTING.seconds) contacts.delete(pair);
}

function obstaclesAround(world: World, mover: Entity, candidates: Iterable<Entity>): Obstacle[] {
  const { Pose, Body, RoadUser } = world.components;
  const [x, y, z] = [Pose.x[mover], Pose.y[mover], Pose.z[mover]];
  const ownReach = Body.length[mover] + Body.width[mover];
  const obstacles: Obstacle[] = [];
  for (const other of candidates) {
    const reach = ownReach + Body.length[other] + Body.width[other] + DOOR_REACH;
    if (Math.abs(Pose.x[other] - x) > reach || Math.abs(Pose.y[other] - y) > reach || other === mover) continue;
    if (Math.abs(Pose.z[other] - z) >= LEVEL_GAP) continue;
    const [name, solid] = [RoadUser.name[other], RoadUser.shape[other] !== Shape.pedestrian];
    for (const part of movingParts(world, other)) obstacles.push({ ...part, name, solid });
  }
  const body = roadUserBox(world, mover);
  for (const wall of buildingIndex(world).wallsNear(x, y, ownReach)) {
    const { building, box } = wall;
    if (z >= building.height || penetration(body, box).depth < -PARTING.metres) continue;
    if (!isInPassage(world.scenario.network, body, wall))
      obstacles.push({ name: building.id, box, velocityX: 0, velocityY: 0, solid: true });
  }
  return obstacles;
}

/** Reports a contact unless it is one that goes on. True if it did. */
function noteContact(world: World, mover: Entity, body: Box, obstacle: Obstacle, touching: boolean): boolean {
  const { RoadUser, Motion, Pose } = world.components;
  const contacts = openContacts(world);
  const pair = JSON.stringify([RoadUser.name[mover], obstacle.name].sort());
  const isNew = !contacts.has(pair);
  if (touching || !isNew) contacts.set(pair, world.time);
  if (!touching || !isNew) return false;
  const speed = Motion.speed[mover];
  const value = Math.hypot(body.cos * speed - obstacle.velocityX, body.sin * speed - obstacle.velocityY);
  emit(world, {
    type: "collision",
    subject: RoadUser.name[mover],
    other: obstacle.name,
    value,
    x: Pose.x[mover],
    y: Pose.y[mover],
  });
  return true;
}

/** Finds a free mover's contacts. One that is simulated here is also pushed out of whatever is solid. */
export function resolveContacts(world: World, mover: Entity, candidates: Iterable<Entity>, dt: number): void {
  for (const obstacle of obstaclesAround(world, mover, candidates)) {
    const body = roadUserBox(world, mover);
    const { depth } = penetration(body, obstacle.box);
    if (depth < -PARTING.metres) continue;
    const isImpact = noteContact(world, mover, body, obstacle, depth > 0);
    if (depth > 0 && obstacle.solid && hasComponent(world, mover, world.components.Controls)) {
      pushOut(world, mover, obstacle, isImpact, dt);
    }
  }
}

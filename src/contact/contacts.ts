import { hasComponent } from "bitecs";
import { Shape } from "../../components/road-user.ts";
import { defineResource, type Entity } from "../ecs/world.ts";
import { type Box, type Penetration, penetration } from "../geometry/box.ts";
import { clamp } from "../geometry/scalar.ts";
import { LEVEL_GAP } from "../network/lane-finder.ts";
import { emit, type World } from "../simulation/world.ts";
import { buildingIndex } from "./buildings.ts";
import { openDoorBoxes, roadUserBox } from "./outlines.ts";

/** What a free mover may run into. */
interface Obstacle {
  name: string;
  box: Box;
  /** In m/s. */
  velocityX: number;
  velocityY: number;
  /** A contact with a person is reported, but stops nobody. */
  solid: boolean;
}

/** A contact lasts until the two have been further apart than `metres` for `seconds`. */
const PARTING = { metres: 0.1, seconds: 0.5 };
/** Metres beyond a vehicle's body that its open door may reach. */
const DOOR_REACH = 1.2;
/** The speed lost along an obstacle for each m/s lost into it. */
const FRICTION = 0.3;

/** When each pair that is in contact was last seen close, by their names. */
const openContacts = defineResource((_: World) => new Map<string, number>());

export function forgetPartedContacts(world: World): void {
  const contacts = openContacts(world);
  for (const [pair, seen] of contacts) if (world.time - seen > PARTING.seconds) contacts.delete(pair);
}

function partsOf(world: World, other: Entity): Obstacle[] {
  const { RoadUser, Motion, Lamps } = world.components;
  const body = roadUserBox(world, other);
  const common = {
    name: RoadUser.name[other],
    velocityX: body.cos * Motion.speed[other],
    velocityY: body.sin * Motion.speed[other],
  };
  const doors = openDoorBoxes(body, Lamps.signals[other]).map((box) => ({ ...common, box, solid: true }));
  return [{ ...common, box: body, solid: RoadUser.shape[other] !== Shape.pedestrian }, ...doors];
}

function obstaclesAround(world: World, mover: Entity, candidates: Iterable<Entity>): Obstacle[] {
  const { Pose, Body } = world.components;
  const [x, y, z] = [Pose.x[mover], Pose.y[mover], Pose.z[mover]];
  const ownReach = Body.length[mover] + Body.width[mover];
  const obstacles: Obstacle[] = [];
  for (const other of candidates) {
    const reach = ownReach + Body.length[other] + Body.width[other] + DOOR_REACH;
    if (Math.abs(Pose.x[other] - x) > reach || Math.abs(Pose.y[other] - y) > reach || other === mover) continue;
    if (Math.abs(Pose.z[other] - z) < LEVEL_GAP) obstacles.push(...partsOf(world, other));
  }
  for (const { building, box } of buildingIndex(world).wallsNear(x, y, ownReach)) {
    if (z < building.height) obstacles.push({ name: building.id, box, velocityX: 0, velocityY: 0, solid: true });
  }
  return obstacles;
}

/** Reports a contact unless it is one that goes on. */
function noteContact(world: World, mover: Entity, body: Box, obstacle: Obstacle, touching: boolean): void {
  const { RoadUser, Motion, Pose } = world.components;
  const contacts = openContacts(world);
  const pair = JSON.stringify([RoadUser.name[mover], obstacle.name].sort());
  const isNew = !contacts.has(pair);
  if (touching || !isNew) contacts.set(pair, world.time);
  if (!touching || !isNew) return;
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
}

/** The speed along `body` that is left once the part going into the obstacle is lost. */
function speedAfter(speed: number, body: Box, obstacle: Obstacle, out: Penetration): number {
  const facing = body.cos * out.x + body.sin * out.y;
  const closing = obstacle.velocityX * out.x + obstacle.velocityY * out.y - speed * facing;
  if (closing <= 0 || speed * facing >= 0) return speed;
  const lost = closing * Math.abs(facing) * (1 + FRICTION * Math.sqrt(1 - Math.min(1, facing * facing)));
  return speed - Math.sign(speed) * clamp(lost, 0, Math.abs(speed));
}

/** Finds a free mover's contacts. One that is simulated here is also pushed out of whatever is solid. */
export function resolveContacts(world: World, mover: Entity, candidates: Iterable<Entity>): void {
  const { Pose, Motion, Controls } = world.components;
  for (const obstacle of obstaclesAround(world, mover, candidates)) {
    const body = roadUserBox(world, mover);
    const out = penetration(body, obstacle.box);
    if (out.depth < -PARTING.metres) continue;
    noteContact(world, mover, body, obstacle, out.depth > 0);
    if (out.depth <= 0 || !obstacle.solid || !hasComponent(world, mover, Controls)) continue;
    Pose.x[mover] += out.x * out.depth;
    Pose.y[mover] += out.y * out.depth;
    Motion.speed[mover] = speedAfter(Motion.speed[mover], body, obstacle, out);
  }
}

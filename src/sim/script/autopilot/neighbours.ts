import { hasComponent } from "bitecs";
import { Activity, Heed } from "../../../../components/traffic.ts";
import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import type { Box } from "../../../base/geometry/box.ts";
import { norm } from "../../../base/geometry/scalar.ts";
import { kindOf } from "../../../model/vehicles/kinds.ts";
import { type MovingBox, openDoorBoxes, roadUserBox } from "../../contact/outlines.ts";
import { isInPassage } from "../../contact/passages.ts";
import { isOnLevel, type Wall, WallIndex, wallIndex } from "../../contact/walls.ts";
import type { World } from "../../world/world.ts";

/** Anything that the rider could touch, and how it moves. */
export interface Solid extends MovingBox {
  /** Radians per second by which its way bends to the left. */
  turnRate: number;
}

/** A body, an open door or a piece of a listed object near the rider. */
export interface Neighbour extends Solid {
  /** The same from one look to the next. */
  key: number;
  /** None for an object. */
  entity?: Entity;
  /** When it was first seen to stand, in seconds of simulation time. Infinity while it moves. */
  standsSince: number;
  /** It is parked, at a stop, a door or an object: not just waiting. */
  isFixed: boolean;
  isOnFoot: boolean;
  /** It follows points, or the scenario has it drive on whatever the rider does. */
  isScripted: boolean;
}

/** Seconds for which whoever moves is expected to go on as they do. */
export const FORESIGHT = 3.5;
/** Metres beyond a body within which it may matter. */
export const SURROUNDINGS = 5;
/** m/s. */
const STANDING = 0.1;

export function standingStill(box: Box): Solid {
  return { box, velocityX: 0, velocityY: 0, turnRate: 0 };
}

export function stands({ standsSince }: Neighbour): boolean {
  return standsSince < Number.POSITIVE_INFINITY;
}

const listedObjects = defineResource(
  ({ scenario }: World) =>
    new WallIndex({ buildings: [], objects: scenario.scenery.objects.filter(({ isListed }) => isListed) }),
);

function wallsOnLevel(world: World, rider: Entity, range: number, index = wallIndex(world)): Wall[] {
  const body = roadUserBox(world, rider);
  const z = world.components.Pose.z[rider];
  return index.wallsNear(body.x, body.y, range + body.halfLength).filter((wall) => isOnLevel(wall, z));
}

export function wallsAround(world: World, rider: Entity, range: number): Solid[] {
  const body = roadUserBox(world, rider);
  const isOnFoot = hasComponent(world, rider, world.components.OnFoot);
  return wallsOnLevel(world, rider, range)
    .filter((wall) => !isInPassage(world.scenario.network, body, wall, isOnFoot))
    .map(({ box }) => standingStill(box));
}

function isScripted(world: World, entity: Entity): boolean {
  const { Orders, PathFollower } = world.components;
  const ignores = hasComponent(world, entity, Orders) ? Orders.ignores[entity] : 0;
  return (ignores & (Heed.others | Heed.rider)) !== 0 || hasComponent(world, entity, PathFollower);
}

/** From where it was `seconds` ago, if that is known: speed and heading show neither a sidestep nor a turn. */
function motionOf(box: Box, speed: number, was: Box | undefined, seconds: number): Solid {
  if (!was) return { box, velocityX: box.cos * speed, velocityY: box.sin * speed, turnRate: 0 };
  const turnRate = (was.cos * box.sin - was.sin * box.cos) / seconds;
  return { box, velocityX: (box.x - was.x) / seconds, velocityY: (box.y - was.y) / seconds, turnRate };
}

/** Keeps track of who is near, from one look to the next. */
export class Neighbourhood {
  private last = new Map<number, Neighbour>();
  private lookedAt = 0;
  private readonly pieces = new Map<Wall, Neighbour>();

  /** The listed objects within `range` metres of the rider, and those of `others` who are or soon may be. */
  look(world: World, rider: Entity, others: readonly Entity[], range: number): Neighbour[] {
    const { Pose, Body, Motion, Lamps } = world.components;
    const neighbours: Neighbour[] = [];
    for (const entity of others) {
      const reach = range + Body.length[entity] / 2 + SURROUNDINGS + Motion.speed[entity] * FORESIGHT;
      if (norm(Pose.x[entity] - Pose.x[rider], Pose.y[entity] - Pose.y[rider]) > reach + Body.length[entity]) continue;
      const body = roadUserBox(world, entity);
      if (norm(body.x - Pose.x[rider], body.y - Pose.y[rider]) > reach) continue;
      neighbours.push(this.describe(world, entity, 0, body));
      let part = 1;
      for (const door of openDoorBoxes(body, Lamps.signals[entity]))
        neighbours.push(this.describe(world, entity, part++, door));
    }
    this.last = new Map();
    for (const neighbour of neighbours) this.last.set(neighbour.key, neighbour);
    this.lookedAt = world.time;
    for (const wall of wallsOnLevel(world, rider, range, listedObjects(world))) neighbours.push(this.pieceOf(wall));
    return neighbours;
  }

  private pieceOf(wall: Wall): Neighbour {
    const piece = this.pieces.get(wall) ?? {
      ...standingStill(wall.box),
      key: -1 - this.pieces.size,
      standsSince: Number.NEGATIVE_INFINITY,
      isFixed: true,
      isOnFoot: false,
      isScripted: false,
    };
    this.pieces.set(wall, piece);
    return piece;
  }

  private describe(world: World, entity: Entity, part: number, box: Box): Neighbour {
    const { Motion, RoadUser, Parked, Drive } = world.components;
    const key = RoadUser.serial[entity] * 3 + part;
    const before = this.last.get(key);
    const speed = Motion.speed[entity];
    const { isOnFoot } = kindOf(RoadUser.shape[entity]);
    const motion = motionOf(box, speed, before?.box, world.time - this.lookedAt);
    // A vehicle may manoeuvre sideways with no speed at all.
    const isStanding = Math.max(Math.abs(speed), norm(motion.velocityX, motion.velocityY)) < STANDING;
    const { velocityX, velocityY, turnRate } = isStanding ? standingStill(box) : motion;
    return {
      key,
      entity,
      box,
      velocityX,
      velocityY,
      // People turn in a moment, and then walk straight on.
      turnRate: isOnFoot ? 0 : turnRate,
      standsSince: isStanding ? Math.min(before?.standsSince ?? world.time, world.time) : Number.POSITIVE_INFINITY,
      isFixed: part > 0 || hasComponent(world, entity, Parked) || Drive.activity[entity] === Activity.dwelling,
      isOnFoot,
      isScripted: isScripted(world, entity),
    };
  }
}

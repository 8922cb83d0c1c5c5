import { hasComponent } from "bitecs";
import { Heed } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { type Box, boxCorners } from "../../../base/geometry/box.ts";
import { norm } from "../../../base/geometry/scalar.ts";
import { LEVEL_GAP } from "../../../model/network/lane-finder.ts";
import { SIGHT, usersInSight } from "../../collisions/vicinity.ts";
import { isOutOfSight } from "../../contact/walls.ts";
import { isStaying } from "../../world/road-users.ts";
import type { World } from "../../world/world.ts";
import type { Progress } from "../route/progress.ts";
import { GENTLE_BRAKING, type Limit } from "./limits.ts";
import { FORESIGHT, type Neighbour, SURROUNDINGS } from "./neighbours.ts";

/** A neighbour as it lies against the course: metres ahead of the rider's front and left of the course. */
export interface Obstacle {
  neighbour: Neighbour;
  near: number;
  far: number;
  right: number;
  left: number;
  /** m/s. */
  forward: number;
  leftward: number;
  /** It points about the way that the course runs. */
  isAligned: boolean;
}

/** The strip that the rider is about to sweep, in metres to the left of the course. */
export interface Corridor {
  right: number;
  left: number;
  /** Metres and m/s. */
  length: number;
  speed: number;
}

/** Metres. */
const BEHIND = 12;
/** Metres left to whatever stands ahead: enough to steer round it. */
const STANDING_GAP = 3;
/** Seconds. */
const HEADWAY = 1;

export function isStaged(world: World, entity: Entity): boolean {
  const { Orders } = world.components;
  return hasComponent(world, entity, Orders) && (Orders.ignores[entity] & Heed.others) !== 0;
}

export function roadUsersAround(world: World, rider: Entity): Entity[] {
  const { Pose } = world.components;
  const { x, y, z } = Pose;
  const around: Entity[] = [];
  for (const other of usersInSight(world)) {
    const dx = x[other] - x[rider];
    const dy = y[other] - y[rider];
    if (Math.abs(dx) >= SIGHT || Math.abs(dy) >= SIGHT || other === rider) continue;
    if (!isStaying(world, other)) continue;
    if (Math.abs(z[other] - z[rider]) < LEVEL_GAP + 0.1 * norm(dx, dy)) around.push(other);
  }
  return around;
}

/** Whatever lies beside the next `range` metres of the course, or moves towards them. */
export function obstaclesAlong(
  world: World,
  neighbours: readonly Neighbour[],
  progress: Progress,
  range: number,
): Obstacle[] {
  const { Motion, Pose } = world.components;
  const { path } = progress.course;
  const obstacles: Obstacle[] = [];
  for (const neighbour of neighbours) {
    const { box, entity } = neighbour;
    const speed = entity === undefined ? 0 : Motion.speed[entity];
    const middle = path.project(box.x, box.y, progress.along - BEHIND, progress.along + range);
    if (middle.distance > box.halfLength + SURROUNDINGS + progress.distance + speed * FORESIGHT) continue;
    const angle = (entity === undefined ? 0 : Pose.heading[entity]) - path.at(middle.along).heading;
    const obstacle = {
      neighbour,
      near: Number.POSITIVE_INFINITY,
      far: Number.NEGATIVE_INFINITY,
      right: Number.POSITIVE_INFINITY,
      left: Number.NEGATIVE_INFINITY,
      forward: speed * Math.cos(angle),
      leftward: speed * Math.sin(angle),
      isAligned: Math.cos(angle) > 0.5,
    };
    for (const corner of boxCorners(box)) {
      const place = path.project(
        corner[0],
        corner[1],
        middle.along - box.halfLength - 2,
        middle.along + box.halfLength + 2,
      );
      const aside = Math.sign(place.lateral) * place.distance;
      obstacle.near = Math.min(obstacle.near, place.along - progress.along);
      obstacle.far = Math.max(obstacle.far, place.along - progress.along);
      obstacle.right = Math.min(obstacle.right, aside);
      obstacle.left = Math.max(obstacle.left, aside);
    }
    obstacles.push(obstacle);
  }
  return obstacles;
}

export function isInSight(world: World, rider: Entity, { box, entity }: Neighbour): boolean {
  if (entity === undefined) return true;
  const { Pose, Body } = world.components;
  const eyes = { x: Pose.x[rider], y: Pose.y[rider], z: Pose.z[rider] + Body.height[rider] };
  const z = Pose.z[entity] + Body.height[entity];
  return boxCorners(box).some(([x, y]) => !isOutOfSight(world, eyes, { x, y, z }));
}

/** The seconds between which something that moves at `rate` overlaps [low, high]. Empty if the first is the later. */
function overlapTimes(from: number, to: number, rate: number, low: number, high: number): [number, number] {
  if (rate === 0) return to > low && from < high ? [0, Number.POSITIVE_INFINITY] : [1, 0];
  const one = (low - to) / rate;
  const other = (high - from) / rate;
  return [Math.max(0, Math.min(one, other)), Math.max(one, other)];
}

export function blocks(obstacle: Obstacle, corridor: Pick<Corridor, "right" | "left">): boolean {
  return obstacle.left > corridor.right && obstacle.right < corridor.left;
}

/** What an obstacle asks of the rider's speed: to follow it, drop back from beside it, stop short of it, or nothing. */
export function limitFor(obstacle: Obstacle, corridor: Corridor, speed: number): Limit | undefined {
  const { near, far, forward, leftward } = obstacle;
  const isAhead = near > -0.3;
  if (isAhead && blocks(obstacle, corridor) && Math.abs(leftward) < 1) {
    const leading = Math.max(0, forward);
    const isPullingAway = leading > corridor.speed + GENTLE_BRAKING;
    const distance = near - STANDING_GAP - Math.min(speed, leading) * HEADWAY;
    return isPullingAway ? undefined : { distance, speed: leading > 0.5 && distance < 0 ? 0.8 * leading : leading };
  }
  const isAlongside = !isAhead && forward > Math.abs(leftward);
  const isOncoming = -forward > 2 * Math.abs(leftward);
  if (far < 0 || isOncoming) return undefined;
  const across = overlapTimes(obstacle.right, obstacle.left, leftward, corridor.right, corridor.left);
  if (isAlongside) {
    const squeezes = forward < speed + 1 && across[0] < Math.min(across[1], FORESIGHT);
    return squeezes ? { distance: 0, speed: blocks(obstacle, corridor) ? 0 : forward / 2 } : undefined;
  }
  const level = overlapTimes(near, far, forward - corridor.speed, -corridor.length, 0);
  const meeting = Math.max(across[0], level[0]);
  if (meeting > Math.min(across[1], level[1], FORESIGHT)) return undefined;
  return { distance: near + Math.max(0, forward) * meeting - STANDING_GAP / 2, speed: 0 };
}

/** It has the rider before its nose, so if it stands it is probably waiting for them. */
export function facesRider({ box }: Neighbour, rider: Box): boolean {
  const [x, y] = [rider.x + rider.cos * rider.halfLength, rider.y + rider.sin * rider.halfLength];
  return (x - box.x) * box.cos + (y - box.y) * box.sin > box.halfLength - 1;
}

import { hasComponent, Not } from "bitecs";
import { defineQuery } from "../../base/ecs/queries.ts";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { PointGrid } from "../../base/geometry/point-grid.ts";
import { LEVEL_GAP } from "../../model/network/lane-finder.ts";
import { type MovingBox, movingParts } from "../contact/outlines.ts";
import { activeMoversOf } from "../world/road-users.ts";
import type { World } from "../world/world.ts";

/** A vehicle, a free mover or an open door. */
export interface Obstacle extends MovingBox {
  /** Built-in traffic heeds walkers; a free mover may not. */
  isFree: boolean;
  /** NONE for the scenery. */
  owner: Entity;
}

/** Metres between the points by which a long vehicle is found. */
const POINT_SPACING = 6;

/** m/s. */
const STANDING_SPEED = 0.3;

export const walkersOf = defineQuery<World>(({ Walker }) => [Walker]);
const othersOf = defineQuery<World>(({ RoadUser, Walker, Leaving }) => [RoadUser, Not(Walker), Not(Leaving)]);

const grids = defineResource((_: World) => ({
  walkers: new PointGrid(8),
  others: new PointGrid(16),
  moving: new PointGrid(64),
  freeMovers: new PointGrid(100),
}));

/** A road user's parts, and all that they follow from. */
interface Outline {
  serial: number;
  x: number;
  y: number;
  heading: number;
  speed: number;
  signals: number;
  parts: Obstacle[];
}

/** By entity. Most of those near a pavement are parked, and many walkers see each of the rest. */
const outlines = defineResource((_: World) => new Map<Entity, Outline>());

function partsOf(world: World, known: Map<Entity, Outline>, owner: Entity): Obstacle[] {
  const { RoadUser, Pose, Motion, Lamps, FreeMover } = world.components;
  const serial = RoadUser.serial[owner];
  const x = Pose.x[owner];
  const y = Pose.y[owner];
  const heading = Pose.heading[owner];
  const speed = Motion.speed[owner];
  const signals = Lamps.signals[owner];
  const last = known.get(owner);
  const isInPlace = last?.serial === serial && last.x === x && last.y === y && last.heading === heading;
  if (isInPlace && last.speed === speed && last.signals === signals) return last.parts;
  const isFree = hasComponent(world, owner, FreeMover);
  const parts = movingParts(world, owner).map(({ box, velocityX, velocityY }) => ({
    box,
    velocityX,
    velocityY,
    isFree,
    owner,
  }));
  known.set(owner, { serial, x, y, heading, speed, signals, parts });
  return parts;
}

export function noteWalker(world: World, walker: Entity): void {
  const { Walker } = world.components;
  grids(world).walkers.add(walker, Walker.x[walker], Walker.y[walker]);
}

function noteBody({ components: { Pose, Body } }: World, grid: PointGrid, user: Entity): void {
  grid.add(user, Pose.x[user], Pose.y[user]);
  for (let back = POINT_SPACING; back < Body.length[user]; back += POINT_SPACING) {
    const heading = Pose.heading[user];
    grid.add(user, Pose.x[user] - back * Math.cos(heading), Pose.y[user] - back * Math.sin(heading));
  }
}

/** Notes where everyone is, for this round of decisions. */
export function surveyRoadUsers(world: World): void {
  const { Walker, Pose, Motion } = world.components;
  const { walkers, others, moving, freeMovers } = grids(world);
  for (const grid of [walkers, others, moving, freeMovers]) grid.clear();
  for (const walker of walkersOf(world)) walkers.add(walker, Walker.x[walker], Walker.y[walker]);
  for (const mover of activeMoversOf(world)) freeMovers.add(mover, Pose.x[mover], Pose.y[mover]);
  for (const other of othersOf(world)) {
    noteBody(world, others, other);
    if (Math.abs(Motion.speed[other]) >= STANDING_SPEED) noteBody(world, moving, other);
  }
}

export function isNearFreeMover(world: World, x: number, y: number, range: number): boolean {
  return grids(world).freeMovers.near(x, y, range).length > 0;
}

export function walkersNear(world: World, x: number, y: number, z: number, range: number): Entity[] {
  const { Pose } = world.components;
  return grids(world)
    .walkers.near(x, y, range)
    .filter((other) => Math.abs(Pose.z[other] - z) < LEVEL_GAP);
}

function obstaclesAmong(world: World, near: readonly Entity[], z: number): Obstacle[] {
  const { Pose } = world.components;
  const known = outlines(world);
  const obstacles: Obstacle[] = [];
  for (let at = 0; at < near.length; at++) {
    const other = near[at];
    if (Math.abs(Pose.z[other] - z) >= LEVEL_GAP || near.indexOf(other) < at) continue;
    for (const part of partsOf(world, known, other)) obstacles.push(part);
  }
  return obstacles;
}

export function obstaclesNear(world: World, x: number, y: number, z: number, range: number): Obstacle[] {
  return obstaclesAmong(world, grids(world).others.near(x, y, range + POINT_SPACING), z);
}

/** Those of `obstaclesNear` that do not stand. */
export function movingNear(world: World, x: number, y: number, z: number, range: number): Obstacle[] {
  return obstaclesAmong(world, grids(world).moving.near(x, y, range + POINT_SPACING), z);
}

import { boundsOf } from "../../../base/geometry/polyline.ts";
import { lerp } from "../../../base/geometry/scalar.ts";
import type { Random } from "../../../base/random.ts";
import type { Area, Tree } from "../../../model/network/scenery.ts";
import { moved, type Point, pointsOf } from "../layout/curve.ts";
import type { Frontage } from "./frontages.ts";
import { disc, encloses, type Ground } from "./ground.ts";

/** Metres that a trunk keeps from roads and walls. */
export const TRUNK_ROOM = 1.2;
const GARDEN_ROOM = 2.5;
/** Metres between street trees, and from the pavement to their trunks. */
const STREET_SPACING = 13;
const VERGE = 1.4;
const HECTARE = 10_000;
export const MAX_AREA_TREES = 200_000;

function plant(point: Point, room: number, height: number, ground: Ground): Tree[] {
  return ground.claim(disc(point, room)) ? [{ x: point.x, y: point.y, height }] : [];
}

/** A row behind the pavement where the houses leave room, and trees in the gardens and courtyards behind them. */
export function plantAlong({ curve, hasHouses }: Frontage, ground: Ground, random: Random): Tree[] {
  const trees: Tree[] = [];
  const [rowHeight, rowShare] = [lerp(7, 11, random()), random() < 0.65 ? 0.95 : 0.3];
  for (let along = STREET_SPACING / 2; along < curve.length - 3; along += STREET_SPACING) {
    const pose = curve.at(along);
    if (random() < rowShare) trees.push(...plant(moved(pose, 0, -VERGE), TRUNK_ROOM, rowHeight + random(), ground));
    const garden = moved(pose, lerp(-6, 6, random()), -lerp(8, 34, random()));
    if (hasHouses) trees.push(...plant(garden, GARDEN_ROOM, lerp(6, 15, random()), ground));
  }
  return trees;
}

/** How many places `plantArea` tries. */
export function attemptsFor(area: Area, perHectare: number): number {
  const { minX, minY, maxX, maxY } = boundsOf(area.outline);
  return Math.round(((maxX - minX) * (maxY - minY) * perHectare) / HECTARE);
}

/** Scatters trees over the part of an area that `isCovered` leaves open. */
export function plantArea(
  area: Area,
  perHectare: number,
  isCovered: (point: Point) => boolean,
  ground: Ground,
  random: Random,
): Tree[] {
  const { minX, minY, maxX, maxY } = boundsOf(area.outline);
  const ring = pointsOf(area.outline);
  return Array.from({ length: attemptsFor(area, perHectare) }).flatMap(() => {
    const point = { x: lerp(minX, maxX, random()), y: lerp(minY, maxY, random()), z: 0 };
    const height = lerp(8, 19, random());
    return encloses(ring, point) && !isCovered(point) ? plant(point, TRUNK_ROOM, height, ground) : [];
  });
}

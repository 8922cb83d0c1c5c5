import Flatbush from "flatbush";
import { type Bounds, boundsOf, type Polyline } from "../../geometry/polyline.ts";
import { lineThrough, type Point, pointsOf, segmentsNear } from "../curve.ts";

/** A line with `reach` metres to either side. A solid one is closed, and also takes up what it encloses. */
export interface Obstacle {
  points: Point[];
  reach: number;
  solid: boolean;
}

/** Metres: the side of a cell of the grid that holds what is added while filling. */
const CELL = 24;

export const solid = (outline: Polyline): Obstacle => ({ points: pointsOf(outline), reach: 0, solid: true });
export const disc = (point: Point, radius: number): Obstacle => ({ points: [point], reach: radius, solid: false });

/** One obstacle for each segment, so that a long bent line does not claim a large box. */
export function band(line: Polyline, width: number): Obstacle[] {
  const points = pointsOf(line);
  return points.slice(1).map((point, index) => ({ points: [points[index], point], reach: width / 2, solid: false }));
}

export function encloses(ring: readonly Point[], { x, y }: Point): boolean {
  let inside = false;
  for (let at = 0, before = ring.length - 1; at < ring.length; before = at++) {
    const [a, b] = [ring[at], ring[before]];
    if (a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y)) inside = !inside;
  }
  return inside;
}

function collide(a: Obstacle, b: Obstacle): boolean {
  if ((a.solid && encloses(a.points, b.points[0])) || (b.solid && encloses(b.points, a.points[0]))) return true;
  const sidesOf = ({ points, solid: isSolid }: Obstacle): number => (isSolid ? points.length : 1);
  for (let i = 0; i < sidesOf(a); i++) {
    const [from, to] = [a.points[i], a.points[(i + 1) % a.points.length]];
    for (let k = 0; k < sidesOf(b); k++) {
      if (segmentsNear(from, to, b.points[k], b.points[(k + 1) % b.points.length], a.reach + b.reach)) return true;
    }
  }
  return false;
}

function boxOf({ points, reach }: Obstacle): Bounds {
  const { minX, minY, maxX, maxY } = boundsOf(lineThrough(points));
  return { minX: minX - reach, minY: minY - reach, maxX: maxX + reach, maxY: maxY + reach };
}

/** Which land is taken. */
export class Ground {
  private readonly tree?: Flatbush;
  private readonly cells = new Map<string, Obstacle[]>();

  constructor(private readonly fixed: readonly Obstacle[]) {
    if (fixed.length === 0) return;
    this.tree = new Flatbush(fixed.length);
    for (const { minX, minY, maxX, maxY } of fixed.map(boxOf)) this.tree.add(minX, minY, maxX, maxY);
    this.tree.finish();
  }

  /** The positions, in the list that it was made from, of the obstacles that touch this one. */
  fixedUnder(obstacle: Obstacle): number[] {
    const { minX, minY, maxX, maxY } = boxOf(obstacle);
    return this.tree?.search(minX, minY, maxX, maxY, (index) => collide(obstacle, this.fixed[index])) ?? [];
  }

  /** Takes the land under something of the size of a house, if it is free. */
  claim(obstacle: Obstacle): boolean {
    const keys = this.keysOf(boxOf(obstacle));
    if (keys.some((key) => this.cells.get(key)?.some((other) => collide(obstacle, other)))) return false;
    if (this.fixedUnder(obstacle).length > 0) return false;
    for (const key of keys) this.cells.set(key, [...(this.cells.get(key) ?? []), obstacle]);
    return true;
  }

  private keysOf({ minX, minY, maxX, maxY }: Bounds): string[] {
    const keys: string[] = [];
    for (let column = Math.floor(minX / CELL); column * CELL <= maxX; column++) {
      for (let row = Math.floor(minY / CELL); row * CELL <= maxY; row++) keys.push(`${column} ${row}`);
    }
    return keys;
  }
}

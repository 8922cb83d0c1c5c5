import Flatbush from "flatbush";
import type { Bounds, Polyline } from "../../../base/geometry/polyline.ts";
import { type Point, pointsOf, segmentsNear } from "../layout/curve.ts";

/** A line with `reach` metres to either side. A solid one is closed, and also takes up what it encloses. */
export interface Obstacle extends Bounds {
  points: Point[];
  reach: number;
  solid: boolean;
}

/** Metres: the side of a cell of the grid that holds what is added while filling. */
const CELL = 24;
/** Cells further apart than this share a key, which costs only time. */
const ROWS = 1 << 12;

function obstacleOf(points: Point[], reach: number, solid: boolean): Obstacle {
  const obstacle = { points, reach, solid, minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const { x, y } of points) {
    obstacle.minX = Math.min(obstacle.minX, x - reach);
    obstacle.minY = Math.min(obstacle.minY, y - reach);
    obstacle.maxX = Math.max(obstacle.maxX, x + reach);
    obstacle.maxY = Math.max(obstacle.maxY, y + reach);
  }
  return obstacle;
}

export const plot = (corners: Point[]): Obstacle => obstacleOf(corners, 0, true);
export const solid = (outline: Polyline): Obstacle => plot(pointsOf(outline));
export const disc = (point: Point, radius: number): Obstacle => obstacleOf([point], radius, false);

/** One obstacle for each segment, so that a long bent line does not claim a large box. */
export function band(line: Polyline, width: number): Obstacle[] {
  const points = pointsOf(line);
  return points.slice(1).map((point, index) => obstacleOf([points[index], point], width / 2, false));
}

export function encloses(ring: readonly Point[], { x, y }: Point): boolean {
  let inside = false;
  for (let at = 0, before = ring.length - 1; at < ring.length; before = at++) {
    const a = ring[at];
    const b = ring[before];
    if (a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y)) inside = !inside;
  }
  return inside;
}

const sidesOf = (obstacle: Obstacle): number => (obstacle.solid ? obstacle.points.length : 1);

function collide(a: Obstacle, b: Obstacle): boolean {
  if (a.minX > b.maxX || b.minX > a.maxX || a.minY > b.maxY || b.minY > a.maxY) return false;
  if ((a.solid && encloses(a.points, b.points[0])) || (b.solid && encloses(b.points, a.points[0]))) return true;
  for (let i = 0; i < sidesOf(a); i++) {
    const to = a.points[(i + 1) % a.points.length];
    for (let k = 0; k < sidesOf(b); k++) {
      if (segmentsNear(a.points[i], to, b.points[k], b.points[(k + 1) % b.points.length], a.reach + b.reach))
        return true;
    }
  }
  return false;
}

/** Finds obstacles by place. The list is made, and indexed, only once somebody asks. */
export class Obstacles {
  private index?: { list: readonly Obstacle[]; tree?: Flatbush };

  constructor(private readonly list: () => readonly Obstacle[]) {}

  /** Whether any obstacle from the position `first` of the list on touches this one. */
  touch(obstacle: Obstacle, first = 0): boolean {
    this.index ??= indexOf(this.list());
    const { list, tree } = this.index;
    const { minX, minY, maxX, maxY } = obstacle;
    return tree?.search(minX, minY, maxX, maxY).some((at) => at >= first && collide(obstacle, list[at])) ?? false;
  }
}

function indexOf(list: readonly Obstacle[]): { list: readonly Obstacle[]; tree?: Flatbush } {
  if (list.length === 0) return { list };
  const tree = new Flatbush(list.length);
  for (const { minX, minY, maxX, maxY } of list) tree.add(minX, minY, maxX, maxY);
  tree.finish();
  return { list, tree };
}

/** Which land is taken. */
export class Ground {
  private readonly reserved: Obstacles[] = [];
  private readonly cells = new Map<number, Obstacle[]>();

  /** Takes the land under things of any size, free or not. */
  reserve(list: () => readonly Obstacle[]): void {
    this.reserved.push(new Obstacles(list));
  }

  /** Takes the land under something of the size of a house, if it is free. */
  claim(obstacle: Obstacle): boolean {
    const keys = this.keysOf(obstacle);
    if (keys.some((key) => this.cells.get(key)?.some((other) => collide(obstacle, other)))) return false;
    if (this.reserved.some((obstacles) => obstacles.touch(obstacle))) return false;
    for (const key of keys) this.cells.set(key, [...(this.cells.get(key) ?? []), obstacle]);
    return true;
  }

  private keysOf({ minX, minY, maxX, maxY }: Bounds): number[] {
    const keys: number[] = [];
    for (let column = Math.floor(minX / CELL); column * CELL <= maxX; column++) {
      for (let row = Math.floor(minY / CELL); row * CELL <= maxY; row++) keys.push(column * ROWS + row);
    }
    return keys;
  }
}

import { ShapeUtils, Vector2 } from "three";
import { clip } from "../../../base/geometry/clip.ts";
import type { Bounds, Polyline } from "../../../base/geometry/polyline.ts";
import { signedArea } from "../../../base/geometry/ring.ts";
import { clamp } from "../../../base/geometry/scalar.ts";

/** x, y and z in world metres, then the texture's u and v where it has them. */
export type Corner = readonly number[];
export type Polygon = readonly Corner[];

/** A line's points, without repeats. */
export function cornersOf(line: Polyline): Corner[] {
  const corners: Corner[] = [];
  for (let at = 0; at < line.length; at += 3) {
    const last = corners[corners.length - 1];
    if (last && Math.abs(last[0] - line[at]) + Math.abs(last[1] - line[at + 1]) < 0.01) continue;
    corners.push([line[at], line[at + 1], line[at + 2]]);
  }
  return corners;
}

/** An outline's points, counter-clockwise and not closed. */
export function ringOf(outline: Polyline): Polygon {
  const corners = cornersOf(outline);
  if (corners.length > 1 && distance(corners[0], corners[corners.length - 1]) < 0.01) corners.pop();
  return counterClockwise(corners);
}

/** Seen from above. */
export function distance(a: Corner, b: Corner): number {
  return Math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
}

export { between } from "../../../base/geometry/clip.ts";

export function raised(polygon: Polygon, metres: number): Polygon {
  return polygon.map((corner) => corner.with(2, corner[2] + metres));
}

/** Seen from above; negative if clockwise. */
export function polygonArea(polygon: Polygon): number {
  const ring: number[] = [];
  for (const corner of polygon) ring.push(corner[0], corner[1], 0);
  return signedArea(ring);
}

export function counterClockwise(polygon: Polygon): Polygon {
  return polygonArea(polygon) < 0 ? polygon.toReversed() : polygon;
}

export function middleOf(polygon: Polygon): Corner {
  return [0, 1, 2].map((axis) => polygon.reduce((sum, corner) => sum + corner[axis], 0) / polygon.length);
}

export function boundsAround(polygon: Polygon, margin = 0): Bounds {
  const bounds = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const corner of polygon) {
    bounds.minX = Math.min(bounds.minX, corner[0] - margin);
    bounds.minY = Math.min(bounds.minY, corner[1] - margin);
    bounds.maxX = Math.max(bounds.maxX, corner[0] + margin);
    bounds.maxY = Math.max(bounds.maxY, corner[1] + margin);
  }
  return bounds;
}

export function grown({ minX, minY, maxX, maxY }: Bounds, margin: number): Bounds {
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return a.minX <= b.maxX && a.maxX >= b.minX && a.minY <= b.maxY && a.maxY >= b.minY;
}

export function clipToBounds(polygon: Polygon, bounds: Bounds): Polygon {
  const own = boundsAround(polygon);
  if (!overlap(own, bounds)) return [];
  let kept = polygon;
  if (own.minX < bounds.minX) kept = clip(kept, (corner) => corner[0] - bounds.minX);
  if (own.maxX > bounds.maxX) kept = clip(kept, (corner) => bounds.maxX - corner[0]);
  if (own.minY < bounds.minY) kept = clip(kept, (corner) => corner[1] - bounds.minY);
  if (own.maxY > bounds.maxY) kept = clip(kept, (corner) => bounds.maxY - corner[1]);
  return kept;
}

/** Counter-clockwise triangles of a ring, which may be concave or touch itself. */
export function triangulate(ring: Polygon): Polygon[] {
  if (ring.length < 3) return [];
  const points = ring.map(([x, y]) => new Vector2(x - ring[0][0], y - ring[0][1]));
  return ShapeUtils.triangulateShape(points, []).map((face) => counterClockwise(face.map((at) => ring[at])));
}

/** The ring itself if it is convex, and its triangles if not. */
export function convexParts(ring: Polygon): Polygon[] {
  return ring.every((_, at) => cornerArea(ring, at) >= 0) && ring.length < 7 ? [ring] : triangulate(ring);
}

function cornerArea(ring: Polygon, at: number): number {
  return polygonArea([ring[(at + ring.length - 1) % ring.length], ring[at], ring[(at + 1) % ring.length]]);
}

/** Without the corners that each add or take less than `area` square metres. Four are always kept. */
export function simplified(ring: Polygon, area: number): Polygon {
  const kept = [...ring];
  for (let at = kept.length - 1; at >= 0 && kept.length > 4; at--) {
    if (Math.abs(cornerArea(kept, at)) < area) kept.splice(at, 1);
  }
  return kept;
}

export function contains(ring: Polygon, x: number, y: number): boolean {
  let inside = false;
  for (let at = 0, before = ring.length - 1; at < ring.length; before = at++) {
    const a = ring[before];
    const b = ring[at];
    if (a[1] > y !== b[1] > y && x < a[0] + ((b[0] - a[0]) * (y - a[1])) / (b[1] - a[1])) inside = !inside;
  }
  return inside;
}

/** Where the segment comes nearest to a point: 0 at `a`, 1 at `b`, and beyond them outside that range. */
export function shareAlong(a: Corner, b: Corner, x: number, y: number): number {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  return ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy || 1);
}

/** Whether a point is inside a ring or within `margin` of it. */
export function touches(ring: Polygon, x: number, y: number, margin: number): boolean {
  if (contains(ring, x, y)) return true;
  for (let at = 0, before = ring.length - 1; margin > 0 && at < ring.length; before = at++) {
    const a = ring[before];
    const b = ring[at];
    const share = clamp(shareAlong(a, b, x, y), 0, 1);
    const dx = a[0] + (b[0] - a[0]) * share - x;
    const dy = a[1] + (b[1] - a[1]) * share - y;
    if (dx * dx + dy * dy < margin * margin) return true;
  }
  return false;
}

/** The step from `at` that moves both adjoining segments one metre to their left. Sharp corners get less. */
export function mitre(before: Corner | undefined, at: Corner, after: Corner | undefined): [number, number] {
  const a = before && leftOf(before, at);
  const b = after && leftOf(at, after);
  if (!a || !b) return a ?? b ?? [0, 1];
  const scale = 1 / Math.max(0.5, 1 + a[0] * b[0] + a[1] * b[1]);
  return [(a[0] + b[0]) * scale, (a[1] + b[1]) * scale];
}

/** The unit vector to the left of the way from `a` to `b`. */
export function leftOf(a: Corner, b: Corner): [number, number] {
  const length = distance(a, b) || 1;
  return [(a[1] - b[1]) / length, (b[0] - a[0]) / length];
}

/** A counter-clockwise ring with every side moved outwards, or inwards for a negative distance. */
export function expanded(ring: Polygon, metres: number): Polygon {
  return ring.map((corner, at) => {
    const [x, y] = mitre(ring.at(at - 1), corner, ring[(at + 1) % ring.length]);
    return [corner[0] - x * metres, corner[1] - y * metres, corner[2]];
  });
}

export function sidesOf(ring: Polygon): [Corner, Corner][] {
  return ring.map((corner, at) => [corner, ring[(at + 1) % ring.length]]);
}

import { clamp, lerp } from "./scalar.ts";

/** Points as x, y, z, x, y, z, … in metres. */
export type Polyline = readonly number[];

export interface PointOnLine {
  x: number;
  y: number;
  z: number;
  heading: number;
  pitch: number;
}

export interface Projection extends PointOnLine {
  /** Metres along the line to its nearest point. */
  along: number;
  /** Metres to the left of the nearest segment. */
  lateral: number;
  /** Metres to the nearest point, seen from above. */
  distance: number;
}

/** Of the segment that starts at the index `at`. */
export function segmentLength(line: Polyline, at: number): number {
  const dx = line[at + 3] - line[at];
  const dy = line[at + 4] - line[at + 1];
  const dz = line[at + 5] - line[at + 2];
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}

export function pointOnSegment(line: Polyline, at: number, share: number): PointOnLine {
  const dx = line[at + 3] - line[at];
  const dy = line[at + 4] - line[at + 1];
  const dz = line[at + 5] - line[at + 2];
  return {
    x: line[at] + dx * share,
    y: line[at + 1] + dy * share,
    z: lerp(line[at + 2], line[at + 5], share),
    heading: Math.atan2(dy, dx),
    pitch: dz === 0 ? 0 : Math.atan2(dz, Math.sqrt(dx * dx + dy * dy)),
  };
}

export function polylineLength(line: Polyline): number {
  let length = 0;
  for (let at = 0; at + 3 < line.length; at += 3) length += segmentLength(line, at);
  return length;
}

export function reversed(line: Polyline): number[] {
  return line.map((_, at) => line[line.length - 3 - at + 2 * (at % 3)]);
}

/** The point `along` metres from the start, `lateral` metres to the left. Beyond either end the line runs straight on. */
export function pointAlong(line: Polyline, along: number, lateral = 0): PointOnLine {
  let segment = 0;
  let share = 0;
  let rest = along;
  for (let at = 0; at + 3 < line.length; at += 3) {
    const length = segmentLength(line, at);
    if (length === 0) continue;
    segment = at;
    share = rest / length;
    if (rest <= length) break;
    rest -= length;
  }
  const point = pointOnSegment(line, segment, share);
  if (lateral === 0) return point;
  point.x -= Math.sin(point.heading) * lateral;
  point.y += Math.cos(point.heading) * lateral;
  return point;
}

/** The point of the line that is nearest to (x, y), seen from above. */
export function projectOnto(line: Polyline, x: number, y: number): Projection {
  let segment = 0;
  let share = 0;
  let along = 0;
  let least = Number.POSITIVE_INFINITY;
  let walked = 0;
  for (let at = 0; at + 3 < line.length; at += 3) {
    const dx = line[at + 3] - line[at];
    const dy = line[at + 4] - line[at + 1];
    if (dx === 0 && dy === 0) continue;
    const length = segmentLength(line, at);
    const t = clamp(((x - line[at]) * dx + (y - line[at + 1]) * dy) / (dx * dx + dy * dy), 0, 1);
    const offX = x - line[at] - dx * t;
    const offY = y - line[at + 1] - dy * t;
    if (offX * offX + offY * offY < least) {
      least = offX * offX + offY * offY;
      segment = at;
      share = t;
      along = walked + length * t;
    }
    walked += length;
  }
  const { x: nearX, y: nearY, z, heading, pitch } = pointOnSegment(line, segment, share);
  const dx = x - nearX;
  const dy = y - nearY;
  const lateral = dy * Math.cos(heading) - dx * Math.sin(heading);
  // Written out, since spreading an object is many times slower.
  return { x: nearX, y: nearY, z, heading, pitch, along, lateral, distance: Math.sqrt(dx * dx + dy * dy) };
}

export interface Bounds {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export function boundsOf(line: Polyline): Bounds {
  const bounds = { minX: line[0], minY: line[1], maxX: line[0], maxY: line[1] };
  for (let at = 3; at < line.length; at += 3) {
    bounds.minX = Math.min(bounds.minX, line[at]);
    bounds.maxX = Math.max(bounds.maxX, line[at]);
    bounds.minY = Math.min(bounds.minY, line[at + 1]);
    bounds.maxY = Math.max(bounds.maxY, line[at + 1]);
  }
  return bounds;
}

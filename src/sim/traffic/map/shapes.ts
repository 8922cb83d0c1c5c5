import { UNSET_FLOAT } from "../../../base/ecs/float.ts";
import type { Polyline } from "../../../base/geometry/polyline.ts";
import { clamp } from "../../../base/geometry/scalar.ts";

/** A place to write a point to, so that looking one up allocates nothing. */
export class Point {
  x = UNSET_FLOAT;
  y = UNSET_FLOAT;
  z = UNSET_FLOAT;

  set({ x, y, z }: Point): void {
    this.x = x;
    this.y = y;
    this.z = z;
  }
}

/** Where a point lies beside a track: metres along its drawn line and to the left of it, and the line's direction. */
export class Foot {
  along = UNSET_FLOAT;
  left = UNSET_FLOAT;
  cos = UNSET_FLOAT;
  sin = UNSET_FLOAT;
  z = UNSET_FLOAT;
}

/** A point on a straight piece of a line, with the line's direction. */
export class Bearing extends Point {
  heading = UNSET_FLOAT;
  cos = UNSET_FLOAT;
  sin = UNSET_FLOAT;
}

const STRIDE = 4;
const SHORTEST_SEGMENT = 1e-3;

function appendLine(points: number[], line: Polyline): void {
  points.push(line[0], line[1], line[2], 0);
  const first = points.length;
  for (let at = 3; at < line.length; at += 3) {
    const last = points.length - STRIDE;
    const dx = line[at] - points[last];
    const dy = line[at + 1] - points[last + 1];
    const dz = line[at + 2] - points[last + 2];
    if (dx * dx + dy * dy < SHORTEST_SEGMENT * SHORTEST_SEGMENT) continue;
    points.push(line[at], line[at + 1], line[at + 2], points[last + 3] + Math.sqrt(dx * dx + dy * dy + dz * dz));
  }
  if (points.length === first) points.push(line[0] + SHORTEST_SEGMENT, line[1], line[2], SHORTEST_SEGMENT);
}

/** The centre lines of all tracks in one array. Distances here are as drawn, not in a lane's stated length. */
export class Shapes {
  readonly length: Float64Array;
  private readonly first: Int32Array;
  /** x, y, z and the distance from the track's start. */
  private readonly points: Float64Array;

  /** Of the segment that begins at each point. */
  private readonly headings: Float64Array;

  constructor(lines: readonly Polyline[]) {
    const points: number[] = [];
    this.first = new Int32Array(lines.length + 1);
    this.length = new Float64Array(lines.length);
    for (const [track, line] of lines.entries()) {
      appendLine(points, line);
      this.first[track + 1] = points.length;
      this.length[track] = points[points.length - 1];
    }
    this.points = new Float64Array(points);
    this.headings = new Float64Array(points.length / STRIDE);
    for (let at = 0; at + STRIDE < points.length; at += STRIDE)
      this.headings[at / STRIDE] = Math.atan2(
        points[at + STRIDE + 1] - points[at + 1],
        points[at + STRIDE] - points[at],
      );
  }

  /** Beyond either end the line runs straight on. */
  locate(track: number, along: number, out: Point): void {
    const { points } = this;
    const last = this.first[track + 1] - 2 * STRIDE;
    let at = this.first[track];
    while (at < last && points[at + STRIDE + 3] < along) at += STRIDE;
    const share = (along - points[at + 3]) / (points[at + STRIDE + 3] - points[at + 3]);
    out.x = points[at] + (points[at + STRIDE] - points[at]) * share;
    out.y = points[at + 1] + (points[at + STRIDE + 1] - points[at + 1]) * share;
    out.z = points[at + 2] + (points[at + STRIDE + 2] - points[at + 2]) * share;
  }

  /**
   * Like `locate`, on `path[index]` and on into the tracks before and after it. Where two earlier tracks do not meet,
   * as behind a lane change, the one further back is moved to fit.
   */
  locateOnPath(path: readonly number[], index: number, along: number, out: Point): void {
    const { points, first, length } = this;
    let shiftX = 0;
    let shiftY = 0;
    while (along > length[path[index]] && index + 1 < path.length) along -= length[path[index++]];
    while (along < 0 && index > 0) {
      const start = first[path[index--]];
      const end = first[path[index] + 1] - STRIDE;
      shiftX += points[start] - points[end];
      shiftY += points[start + 1] - points[end + 1];
      along += length[path[index]];
    }
    this.locate(path[index], along, out);
    out.x += shiftX;
    out.y += shiftY;
  }

  /** Finds the nearest point. Beyond either end, `along` is below 0 or above the length. */
  project(track: number, x: number, y: number, out: Foot): void {
    const { points } = this;
    const first = this.first[track];
    const last = this.first[track + 1] - 2 * STRIDE;
    let least = Number.POSITIVE_INFINITY;
    for (let at = first; at <= last; at += STRIDE) {
      const dx = points[at + STRIDE] - points[at];
      const dy = points[at + STRIDE + 1] - points[at + 1];
      const offX = x - points[at];
      const offY = y - points[at + 1];
      const free = (offX * dx + offY * dy) / (dx * dx + dy * dy);
      const held = clamp(free, 0, 1);
      const squared = (offX - dx * held) * (offX - dx * held) + (offY - dy * held) * (offY - dy * held);
      if (squared >= least) continue;
      least = squared;
      const share = (at === first && free < 0) || (at === last && free > 1) ? free : held;
      const flat = Math.sqrt(dx * dx + dy * dy);
      const left = (offY * dx - offX * dy) / flat;
      out.along = points[at + 3] + (points[at + STRIDE + 3] - points[at + 3]) * share;
      out.left = share === free ? left : Math.sign(left) * Math.sqrt(squared);
      out.cos = dx / flat;
      out.sin = dy / flat;
      out.z = points[at + 2] + (points[at + STRIDE + 2] - points[at + 2]) * held;
    }
  }

  /** Locates `front` if the line is straight and level all the way from `rear`. Else false. */
  locateOnStraight(track: number, rear: number, front: number, out: Bearing): boolean {
    const { points } = this;
    if (front > this.length[track]) return false;
    let at = this.first[track];
    while (points[at + STRIDE + 3] < front) at += STRIDE;
    if (rear < points[at + 3] || points[at + 2] !== points[at + STRIDE + 2]) return false;
    const length = points[at + STRIDE + 3] - points[at + 3];
    out.cos = (points[at + STRIDE] - points[at]) / length;
    out.sin = (points[at + STRIDE + 1] - points[at + 1]) / length;
    out.x = points[at] + out.cos * (front - points[at + 3]);
    out.y = points[at + 1] + out.sin * (front - points[at + 3]);
    out.z = points[at + 2];
    out.heading = this.headings[at / STRIDE];
    return true;
  }

  /** Whether the line has no corner. */
  isStraight(track: number): boolean {
    return this.first[track + 1] - this.first[track] === 2 * STRIDE;
  }
}

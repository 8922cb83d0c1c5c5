import { FULL_TURN, wrapAngle } from "../../../base/geometry/angles.ts";
import { lerp } from "../../../base/geometry/scalar.ts";
import { bearing, bezier, curveBetween, gapBetween, type Point, withoutRepeats } from "./curve.ts";

// Centre lines from the points of a scenario file. A closed one ends on its first point.

function between(a: Point, b: Point, share: number): Point {
  return { x: lerp(a.x, b.x, share), y: lerp(a.y, b.y, share), z: lerp(a.z, b.z, share) };
}

/** The Bézier handle at `point` towards `next`, for a centripetal Catmull-Rom spline. Heights never overshoot. */
function handle(previous: Point | undefined, point: Point, next: Point): Point {
  if (!previous) return between(point, next, 1 / 3);
  const [behind, ahead] = [gapBetween(previous, point), gapBetween(point, next)];
  const [a, b] = [Math.sqrt(behind), Math.sqrt(ahead)];
  const along = (key: "x" | "y"): number =>
    point[key] + (ahead * (point[key] - previous[key]) + behind * (next[key] - point[key])) / (3 * a * (a + b));
  const [rise, nextRise] = [(point.z - previous.z) / behind, (next.z - point.z) / ahead];
  const slope = rise * nextRise > 0 ? (2 * rise * nextRise) / (rise + nextRise) : 0;
  return { x: along("x"), y: along("y"), z: point.z + (slope * ahead) / 3 };
}

export function smoothLine(points: readonly Point[], closed: boolean): Point[] {
  const at = (index: number): Point => points[closed ? (index + points.length) % points.length : index];
  const spans = Array.from({ length: closed ? points.length : points.length - 1 }, (_, index) => {
    const [from, to] = [at(index), at(index + 1)];
    return bezier(from, handle(at(index - 1), from, to), handle(at(index + 2), to, from), to);
  });
  return withoutRepeats(spans.flat());
}

/** Straight lines whose corners are rounded to `radius` metres, or less where the points are too close for that. */
export function straightLine(points: readonly Point[], closed: boolean, radius: number): Point[] {
  const corners = points.flatMap((point, index) => {
    if (!closed && (index === 0 || index === points.length - 1)) return [point];
    const [previous, next] = [points[(index + points.length - 1) % points.length], points[(index + 1) % points.length]];
    const [into, outOf] = [bearing(previous, point), bearing(point, next)];
    const [behind, ahead] = [gapBetween(previous, point), gapBetween(point, next)];
    const reach = Math.min(radius * Math.tan(Math.abs(wrapAngle(outOf - into)) / 2), behind / 2, ahead / 2);
    if (reach < 0.1) return [point];
    return curveBetween(
      { ...between(point, previous, reach / behind), heading: into, pitch: 0 },
      { ...between(point, next, reach / ahead), heading: outOf, pitch: 0 },
    );
  });
  return withoutRepeats(closed ? [...corners, corners[0]] : corners);
}

/** From the east; counter-clockwise for a `sense` of 1 and clockwise for -1. */
export function circleLine([x, y]: readonly number[], radius: number, sense: number): Point[] {
  const steps = 4 * Math.ceil(3 * Math.sqrt(radius));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = (sense * FULL_TURN * (step % steps)) / steps;
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle), z: 0 };
  });
}

import { wrapAngle } from "../../../base/geometry/angles.ts";
import type { Path } from "../../../base/geometry/path.ts";
import { clamp } from "../../../base/geometry/scalar.ts";

/** The rear wheel, or the middle of the rear axle, against a path. */
export interface Tracking {
  along: number;
  /** Metres to the left of the wanted line. */
  error: number;
  heading: number;
  speed: number;
  /** Of its track, now, in 1/m. */
  curvature: number;
}

/** An error dies away at about this rate, in 1/s, but over no less than `SHORTEST_REACH` metres. */
const RATE = 1.1;
const SHORTEST_REACH = 1.6;
const DAMPING = 0.95;
/** Radians at which it heads for a line that is far away. */
const STEEPEST_APPROACH = 0.7;

/** The curvature to ask for. It steers for where it will be after `lag` seconds, which is when the wish takes hold. */
export function curvatureToFollow(
  path: Path,
  { along, error, heading, speed, curvature }: Tracking,
  lag: number,
): number {
  const run = Math.max(0, speed) * lag;
  const smoothing = 1 + run / 2;
  const headingError = wrapAngle(heading - path.headingAt(along, 0.75));
  const excess = curvature - path.curvatureAt(along, smoothing);
  const laterHeading = headingError + excess * run;
  const laterError = error + Math.sin(headingError) * run + (excess * run * run) / 2;
  const reach = Math.max(SHORTEST_REACH, speed / RATE);
  const approach = clamp(-laterError / (2 * DAMPING * reach), -STEEPEST_APPROACH, STEEPEST_APPROACH);
  return path.curvatureAt(along + run, smoothing) + ((2 * DAMPING) / reach) * (approach - laterHeading);
}

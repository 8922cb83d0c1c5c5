import { clamp, lerp } from "../../../base/geometry/scalar.ts";

/** Where a vehicle is: its front, in metres along the lane and across it, and the radians by which it points across. */
export interface Stance {
  along: number;
  across: number;
  yaw: number;
}

/** Metres that the rear axle rolls from one stance of a path to the next. */
export const STRIDE = 0.1;
/** As shares of the length: from the front to the rear axle, and that axle's tightest radius. */
const AXLE = 0.75;
const RADIUS = { tight: 0.65, easy: 2 };
/** The front aims at its line so far ahead: in metres when tight, and otherwise as a share of the path. */
const AIM = { tight: 0.4, easy: 0.14 };
const STEEPEST = 1.3;

/** The metres along the lane that it takes to move across and stand straight again: at full lock, and at ease. */
export function runsFor(length: number, across: number): { tight: number; easy: number } {
  const [body, metres] = [Math.max(length, 3), Math.abs(across)];
  return { tight: 1.5 * body + metres, easy: 2.3 * body + 2.3 * metres };
}

/** At full lock, the front swings across far faster than the vehicle gets along the lane. It must then go slowly. */
export function swingsAcross(width: number, across: number, isTight: boolean): boolean {
  return isTight && Math.abs(across) > width;
}

/**
 * The stances of a body that rolls on its wheels from one line to another, `across` metres to the side, within `run` metres.
 * The last centimetres, which would take for ever, are spread over the second half.
 */
export function pathAcross(length: number, across: number, run: number, isTight: boolean): Stance[] {
  const body = Math.max(length, 3);
  const [axle, goal] = [AXLE * body, Math.abs(across)];
  const lock = 1 / (body * (isTight ? RADIUS.tight : RADIUS.easy));
  const aim = isTight ? AIM.tight : AIM.easy * run;
  const path: Stance[] = [{ along: 0, across: 0, yaw: 0 }];
  let [x, y, yaw] = [-axle, 0, 0];
  for (let front = path[0]; front.along < run; path.push(front)) {
    const course = Math.min(STEEPEST, Math.atan((goal - front.across) / aim));
    yaw += STRIDE * clamp(Math.tan(course - yaw) / axle, -lock, lock);
    x += STRIDE * Math.cos(yaw);
    y += STRIDE * Math.sin(yaw);
    front = { along: x + axle * Math.cos(yaw), across: y + axle * Math.sin(yaw), yaw };
  }
  const end = path[path.length - 1];
  return path.map((stance) => {
    const share = Math.max(0, (2 * stance.along) / end.along - 1) ** 2;
    return {
      along: (stance.along * run) / end.along,
      across: Math.sign(across) * (stance.across + share * (goal - end.across)),
      yaw: Math.sign(across) * (stance.yaw - share * end.yaw),
    };
  });
}

/** The stance after a number of strides, which need not be whole. */
export function stanceAt(path: readonly Stance[], strides: number): Stance {
  const at = clamp(Math.floor(strides), 0, path.length - 2);
  const [from, to, share] = [path[at], path[at + 1], clamp(strides - at, 0, 1)];
  return {
    along: lerp(from.along, to.along, share),
    across: lerp(from.across, to.across, share),
    yaw: lerp(from.yaw, to.yaw, share),
  };
}

/** The strides after which the front has come so far along the lane. */
export function stridesTo(path: readonly Stance[], along: number): number {
  const next = path.findIndex((stance) => stance.along > along);
  if (next <= 0) return next < 0 ? path.length - 1 : 0;
  return next - (path[next].along - along) / (path[next].along - path[next - 1].along);
}

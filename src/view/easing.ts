import { wrapAngle } from "../base/geometry/angles.ts";

/** Moves a value towards a target, most of the way in `seconds`, alike at any frame rate. */
export function ease(value: number, target: number, dt: number, seconds: number): number {
  return target + (value - target) * Math.exp(-dt / seconds);
}

/** The same, by the shorter way round. */
export function easeAngle(angle: number, target: number, dt: number, seconds: number): number {
  return target + wrapAngle(angle - target) * Math.exp(-dt / seconds);
}

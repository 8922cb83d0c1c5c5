import { clamp } from "../../base/geometry/scalar.ts";
import { GRAVITY } from "../../model/vehicles/bicycle-parameters.ts";
import { ease } from "../easing.ts";

/** Radians a second at the cranks: riders change gear to keep near this. */
const EASY_CADENCE = 7.5;
/** Radians of the cranks for a metre in the lowest gear. */
const LOWEST_GEAR = 2.2;

/** The lean that balances a turn. */
export function leanFor(yawRate: number, speed: number): number {
  return clamp(Math.atan((speed * yawRate) / GRAVITY), -0.5, 0.5);
}

/** The cranks `dt` later. A rider who coasts brings them level. */
export function turnCranks(angle: number, speed: number, isPedalling: boolean, dt: number): number {
  if (isPedalling) return angle + EASY_CADENCE * Math.tanh((Math.abs(speed) * LOWEST_GEAR) / EASY_CADENCE) * dt;
  return ease(angle, Math.round(angle / Math.PI) * Math.PI, dt, 0.3);
}

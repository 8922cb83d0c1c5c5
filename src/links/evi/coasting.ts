import { clamp } from "../../base/geometry/scalar.ts";

/** Seconds for which a report is carried forward at its speed, and over which the fellow then slows to a halt. */
const FULL_SPEED_FOR = 0.3;
const SLOWING_FOR = 0.9;

/** How far a fellow is taken to have gone, in metres, `age` seconds after a report. It never falls as the age rises. */
export function coastedDistance(speed: number, braking: number, age: number): number {
  const slowed = clamp(age - FULL_SPEED_FOR, 0, SLOWING_FOR);
  const seconds = Math.min(age, FULL_SPEED_FOR) + slowed - (slowed * slowed) / (2 * SLOWING_FOR);
  const moving = braking < 0 ? Math.min(seconds, speed / -braking) : seconds;
  return speed * moving + (braking * moving * moving) / 2;
}

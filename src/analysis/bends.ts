import { DEGREE, wrapAngle } from "../base/geometry/angles.ts";
import { boxesOverlap } from "../base/geometry/box.ts";
import { bodyOf, copyOf, isPedestrian, isStanding, type UserState } from "./moment.ts";

// Whoever takes a bend points at all that is on its outside, and will hit none of it.

/** Radians per second, below which a road user goes straight. */
const TURNING = 5 * DEGREE;
/** Seconds. */
const STEP = 0.05;

interface Bend {
  /** Radians per second. */
  rate: number;
  /** Radians by which the front moves further into the bend than the body points. */
  lead: number;
}

export const STRAIGHT: Bend = { rate: 0, lead: 0 };

export function bendOf(before: UserState, now: UserState, seconds: number): Bend {
  const turn = wrapAngle(now.heading - before.heading);
  // People on foot turn on the spot, and keep to no bend.
  if (isStanding(now) || isPedestrian(now) || Math.abs(turn) < TURNING * seconds) return STRAIGHT;
  const travel = Math.atan2(now.y - before.y, now.x - before.x) + (now.speed < 0 ? Math.PI : 0);
  return { rate: turn / seconds, lead: travel + turn / 2 - now.heading };
}

function step(state: UserState, { rate, lead }: Bend): void {
  const way = state.speed * STEP;
  const chord = state.heading + lead + (rate * STEP) / 2;
  state.x += way * Math.cos(chord);
  state.y += way * Math.sin(chord);
  state.heading += rate * STEP;
}

/** Whether the two would touch within so many seconds, if each kept its speed and its bend. */
export function touchOnBends(one: UserState, own: Bend, other: UserState, theirs: Bend, seconds: number): boolean {
  const [a, b] = [copyOf(one), copyOf(other)];
  for (let time = 0; time < seconds; time += STEP) {
    if (boxesOverlap(bodyOf(a), bodyOf(b))) return true;
    step(a, own);
    step(b, theirs);
  }
  return false;
}

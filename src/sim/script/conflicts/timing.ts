import { clamp } from "../../../base/geometry/scalar.ts";

// How an actor covers a distance in a given time: it cruises, and changes to its meeting speed just before it is there.

/** Metres, m/s and m/s². */
export interface Run {
  distance: number;
  speed: number;
  meetingSpeed: number;
  /** The last part of the distance, driven at the meeting speed. */
  steady: number;
  topSpeed: number;
  acceleration: number;
  braking: number;
}

export interface Plan {
  cruise: number;
  meetingSpeed: number;
  /** How long the run takes with it. */
  seconds: number;
}

/** m/s² at which it changes from cruising to the meeting speed. The rest of what it can do is kept for corrections. */
const EASING = 1.5;
/** The most by which it may exceed the meeting speed, as a factor. */
export const HURRYING = 1.3;
const SEGMENTS = 48;
const HALVINGS = 18;

function targetSpeed(run: Run, cruise: number, meetingSpeed: number, remaining: number): number {
  const room = 2 * Math.min(EASING, 0.6 * run.acceleration) * Math.max(0, remaining - run.steady);
  return clamp(cruise, Math.sqrt(Math.max(0, meetingSpeed ** 2 - room)), Math.sqrt(meetingSpeed ** 2 + room));
}

export function secondsFor(run: Run, cruise: number, meetingSpeed = run.meetingSpeed): number {
  const step = run.distance / SEGMENTS;
  let [speed, seconds] = [run.speed, 0];
  for (let segment = 1; segment <= SEGMENTS; segment++) {
    const slowest = Math.sqrt(Math.max(0, speed * speed - 2 * run.braking * step));
    const fastest = Math.sqrt(speed * speed + 2 * run.acceleration * step);
    const next = clamp(targetSpeed(run, cruise, meetingSpeed, run.distance - segment * step), slowest, fastest);
    if (next === 0) return Number.POSITIVE_INFINITY;
    const changing = Math.abs(next - speed) / (next > speed ? run.acceleration : run.braking);
    seconds += changing + Math.max(0, step - (changing * (speed + next)) / 2) / next;
    speed = next;
  }
  return seconds;
}

/** The value between `low` and `high` at which a falling function comes nearest to `wanted`. */
function solve(falling: (value: number) => number, wanted: number, low: number, high: number): number {
  let [below, above] = [low, high];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (below + above) / 2;
    if (falling(middle) > wanted) below = middle;
    else above = middle;
  }
  return above;
}

/** The plan that comes nearest to taking `seconds`. The meeting speed gives only where the cruise cannot. */
export function planFor(run: Run, seconds: number): Plan {
  const cruise = solve((value) => secondsFor(run, value), seconds, 0, run.topSpeed);
  const isEnough = Math.abs(secondsFor(run, cruise) - seconds) < 0.01;
  const meetingSpeed = isEnough
    ? run.meetingSpeed
    : solve((value) => secondsFor(run, cruise, value), seconds, 0, HURRYING * run.meetingSpeed);
  return { cruise, meetingSpeed, seconds: secondsFor(run, cruise, meetingSpeed) };
}

/** The speed to have after the next `dt` seconds. */
export function nextSpeed(run: Run, { cruise, meetingSpeed }: Plan, dt: number): number {
  const target = targetSpeed(run, cruise, meetingSpeed, run.distance - run.speed * dt);
  return clamp(target, run.speed - run.braking * dt, run.speed + run.acceleration * dt);
}

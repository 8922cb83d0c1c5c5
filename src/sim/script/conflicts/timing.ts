import { clamp } from "../../../base/geometry/scalar.ts";
import { HURRYING } from "../../../model/scenario/staging-reach.ts";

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
  /** At which it changes from cruising to the meeting speed. The rest of what it can do is kept for corrections. */
  easing: number;
}

export interface Plan {
  /** The run as it can be made, which may differ from the one asked for in its meeting speed and its steady part. */
  run: Run;
  cruise: number;
  /** How long it takes, and the speed at its end. */
  seconds: number;
  endSpeed: number;
}

/** m/s². */
export const EASING = 1.5;
const SEGMENTS = 48;
const HALVINGS = 18;

/** Seconds and m/s within which a plan does what was asked. */
const ON_TIME = 0.02;
const ON_SPEED = 0.1;

function targetSpeed({ meetingSpeed, easing, steady }: Run, cruise: number, remaining: number): number {
  const room = 2 * easing * Math.max(0, remaining - steady);
  return clamp(cruise, Math.sqrt(Math.max(0, meetingSpeed ** 2 - room)), Math.sqrt(meetingSpeed ** 2 + room));
}

export function planAt(run: Run, cruise: number): Plan {
  const step = run.distance / SEGMENTS;
  let { speed } = run;
  let seconds = 0;
  for (let segment = 1; segment <= SEGMENTS; segment++) {
    const target = targetSpeed(run, cruise, run.distance - segment * step);
    // Most of a run is cruising, which needs no roots.
    if (target === speed && speed > 0) {
      seconds += Math.max(0, step) / speed;
      continue;
    }
    const slowest = Math.sqrt(Math.max(0, speed * speed - 2 * run.braking * step));
    const fastest = Math.sqrt(speed * speed + 2 * run.acceleration * step);
    const next = clamp(target, slowest, fastest);
    if (next === 0) return { run, cruise, seconds: Number.POSITIVE_INFINITY, endSpeed: run.meetingSpeed };
    const changing = Math.abs(next - speed) / (next > speed ? run.acceleration : run.braking);
    seconds += changing + Math.max(0, step - (changing * (speed + next)) / 2) / next;
    speed = next;
  }
  return { run, cruise, seconds, endSpeed: speed };
}

/** The value between `low` and `high` at which a falling function comes nearest to `wanted`. */
export function solve(falling: (value: number) => number, wanted: number, low: number, high: number): number {
  let below = low;
  let above = high;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (below + above) / 2;
    if (falling(middle) > wanted) below = middle;
    else above = middle;
  }
  return above;
}

/** The plan that comes nearest to taking `seconds` by its cruise alone. */
export function cruisingPlan(run: Run, seconds: number): Plan {
  return planAt(
    run,
    solve((cruise) => planAt(run, cruise).seconds, seconds, 0, run.topSpeed),
  );
}

export function fulfils(plan: Plan, seconds: number, slack = ON_TIME): boolean {
  const isOnTime = plan.seconds === seconds || Math.abs(plan.seconds - seconds) < slack;
  return isOnTime && Math.abs(plan.endSpeed - plan.run.meetingSpeed) < ON_SPEED;
}

/** Without a steady part, and with little kept for corrections. */
export function briskly(run: Run): Run {
  return { ...run, steady: 0, easing: 0.9 * Math.min(run.acceleration, run.braking) };
}

/** The plan that comes nearest to taking `seconds`. It gives up its steady part before it does its meeting speed. */
export function planFor(run: Run, seconds: number): Plan {
  const steady = cruisingPlan(run, seconds);
  if (fulfils(steady, seconds)) return steady;
  const brisk = cruisingPlan(briskly(run), seconds);
  if (Math.abs(brisk.seconds - seconds) < ON_TIME || seconds === Number.POSITIVE_INFINITY) return brisk;
  const meetingAt = (meetingSpeed: number): Plan => planAt({ ...brisk.run, meetingSpeed }, brisk.cruise);
  return meetingAt(solve((speed) => meetingAt(speed).seconds, seconds, 0, HURRYING * run.meetingSpeed));
}

/** The speed that it makes for at present. */
export function presentTarget({ run, cruise }: Plan): number {
  return targetSpeed(run, cruise, run.distance);
}

/** The speed to have after the next `dt` seconds. */
export function nextSpeed({ run, cruise }: Plan, dt: number): number {
  const target = targetSpeed(run, cruise, run.distance - run.speed * dt);
  return clamp(target, run.speed - run.braking * dt, run.speed + run.acceleration * dt);
}

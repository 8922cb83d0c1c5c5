import type { Path } from "../../../base/geometry/path.ts";

/** A speed, in m/s, to have come down to within so many metres. */
export interface Limit {
  distance: number;
  speed: number;
}

/** m/s². */
export const GENTLE_BRAKING = 1.2;
const HARDEST_BRAKING = 8;
/** 1/s. */
const SPEED_GAIN = 2.5;
/** m/s. Slower than this, a bicycle is hard to steer. */
const SLOWEST_IN_A_BEND = 2;
/** Metres between the places at which a bend is looked at, and over which it is averaged. */
const BEND_SPACING = 1.5;

/** How far ahead anything can matter, in metres. */
export function lookAhead(speed: number): number {
  return 15 + (speed * speed) / (2 * GENTLE_BRAKING) + speed;
}

/** The speed from which gentle braking still meets a limit, so many metres further on. */
export function speedAllowed({ distance, speed }: Limit, metres = 0): number {
  return Math.sqrt(speed * speed + 2 * GENTLE_BRAKING * Math.max(0, distance - metres));
}

/** Brakes gently where that is enough, and as hard as it must where not. It has gone `metres` since the limit was set. */
export function accelerationFor(speed: number, limit: Limit, metres = 0): number {
  const distance = Math.max(0, limit.distance - metres);
  const allowed = speedAllowed(limit, metres);
  if (speed <= allowed && allowed > 0) return SPEED_GAIN * (allowed - speed) - (distance > 0 ? GENTLE_BRAKING : 0);
  if (limit.speed > 0 && distance < 1) return SPEED_GAIN * (limit.speed - speed);
  const needed = (speed ** 2 - limit.speed ** 2) / (2 * Math.max(distance, 0.01));
  return -Math.min(HARDEST_BRAKING, Math.max(needed, GENTLE_BRAKING));
}

/** `sideways` is the acceleration, in m/s², that feels right in a bend. */
export function bendLimits(path: Path, along: number, speed: number, sideways: number): Limit[] {
  const limits: Limit[] = [];
  for (let distance = -BEND_SPACING; distance < lookAhead(speed); distance += BEND_SPACING) {
    const curvature = Math.abs(path.curvatureAt(along + distance, 2 * BEND_SPACING));
    const fastest = Math.max(SLOWEST_IN_A_BEND, Math.sqrt(sideways / curvature));
    if (fastest < speed) limits.push({ distance: Math.max(0, distance - BEND_SPACING), speed: fastest });
  }
  return limits;
}

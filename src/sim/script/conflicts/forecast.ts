import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import { TICK_SECONDS } from "../../../base/time.ts";
import type { World } from "../../world/world.ts";
import { OFF_COURSE, type Progress } from "../route/progress.ts";

/** m/s. */
export const STANDING = 0.05;
/** Seconds: over which the rider's acceleration is smoothed, for which it is expected to last, and over which their usual speed is learnt. */
const SMOOTHING = 0.3;
const PERSISTENCE = 1.5;
const LEARNING = 12;
/** Seconds over which a speed that they once had is forgotten. */
const FORGETTING = 200;
/** m/s: what a rider is taken to ride at until they have shown otherwise, and at the least. */
const FIRST_GUESS = 6;
const SLOWEST = 2.5;
/** The factor by which a rider may turn out faster than usual. */
const SPURT = 1.35;

/** When the rider will be where along their course. */
export class Forecast {
  speed = 0;
  along = 0;
  /** What they ride at when they ride. */
  usualSpeed = FIRST_GUESS;
  /** The highest of late. */
  private peakSpeed = 0;
  private acceleration = 0;
  private isComing = false;
  private hasLooked = false;

  observe(world: World, rider: Entity, progress: Progress, dt: number): void {
    const speed = world.components.Motion.speed[rider];
    const change = this.hasLooked ? (speed - this.speed) / dt : 0;
    this.acceleration += (change - this.acceleration) * Math.min(1, dt / SMOOTHING);
    if (speed > SLOWEST) this.usualSpeed += ((speed - this.usualSpeed) * dt) / LEARNING;
    this.peakSpeed = Math.max(speed, this.peakSpeed * (1 - dt / FORGETTING));
    this.speed = speed;
    // The traffic has moved in this tick, and the rider has yet to.
    this.along = progress.along + speed * TICK_SECONDS;
    this.isComing = speed > STANDING && progress.distance < OFF_COURSE;
    this.hasLooked = true;
  }

  /** If they go on as they are doing. Infinity for one who stands, or is coming to a stop before it. */
  secondsTo(place: number): number {
    const { speed, acceleration } = this;
    const metres = place - this.along;
    if (!this.isComing) return metres > 0 ? Number.POSITIVE_INFINITY : 0;
    if (metres <= 0) return metres / speed;
    const covered = (seconds: number): number =>
      speed * seconds + acceleration * PERSISTENCE * (seconds - PERSISTENCE * (1 - Math.exp(-seconds / PERSISTENCE)));
    const settled = speed + acceleration * PERSISTENCE;
    if (settled <= STANDING) return Number.POSITIVE_INFINITY;
    let seconds = metres / Math.max(speed, settled);
    for (let round = 0; round < 6; round++) {
      seconds += (metres - covered(seconds)) / (settled + (speed - settled) * Math.exp(-seconds / PERSISTENCE));
    }
    return seconds;
  }

  /** If they ride, or ride on at once, as they usually do. */
  likelySecondsTo(place: number): number {
    return (place - this.along) / Math.max(this.usualSpeed, this.speed);
  }

  secondsAtPeakTo(place: number): number {
    return (place - this.along) / this.peakSpeed;
  }

  soonestSecondsTo(place: number): number {
    return (place - this.along) / Math.max(SPURT * this.usualSpeed, this.speed);
  }
}

export const riderForecast = defineResource("rider-forecast", (_: World) => new Forecast());

import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import { TICK_SECONDS } from "../../../base/time.ts";
import { KINDS } from "../../../model/vehicles/kinds.ts";
import type { World } from "../../world/world.ts";
import { OFF_COURSE, type Progress } from "../route/progress.ts";
import { BendPace } from "./bend-pace.ts";

/** m/s. */
export const STANDING = 0.05;
/** Seconds: over which the rider's acceleration is smoothed, for which it is expected to last, and over which their usual speed is learnt. */
const SMOOTHING = 0.3;
const PERSISTENCE = 1.5;
const LEARNING = 12;
/** Seconds over which they are expected to return to that speed. */
const RETURNING = 5;
/** Seconds over which a speed that they once had is forgotten. */
const FORGETTING = 200;
/** m/s: what a rider is taken to ride at until they have shown otherwise, and at the least. */
const ON_WHEELS = { firstGuess: 6, slowest: 1.8 };
const ON_FOOT = { firstGuess: 1.4, slowest: 0.4 };
/** m/s² above which they are gathering speed. */
const GATHERING = 0.05;
/** The factor by which a rider may turn out faster than usual. */
const SPURT = 1.35;
/** m/s from the pace of a bend within which a rider is slowing for it. */
const AT_PACE = 0.6;

/** For a speed that nears `settled` exponentially, with the time constant `tau`. */
function secondsFor(metres: number, speed: number, settled: number, tau: number): number {
  let seconds = metres / Math.max(speed, settled);
  for (let round = 0; round < 6; round++) {
    const rest = Math.exp(-seconds / tau);
    const covered = settled * seconds + (speed - settled) * tau * (1 - rest);
    seconds += (metres - covered) / (settled + (speed - settled) * rest);
  }
  return seconds;
}

/** When the rider will be where along their course. */
export class Forecast {
  speed = 0;
  along = 0;
  /** What they ride at when they ride. */
  usualSpeed: number;
  /** The same with no first guess in it, and the seconds that it rests on. */
  private mean = { speed: 0, seconds: 0 };
  /** The highest of late. */
  private peakSpeed = 0;
  private acceleration = 0;
  private isComing = false;
  private hasLooked = false;
  private pace?: BendPace;

  constructor(private readonly speeds = ON_WHEELS) {
    this.usualSpeed = speeds.firstGuess;
  }

  observe(world: World, rider: Entity, progress: Progress, dt: number): void {
    const speed = world.components.Motion.speed[rider];
    const change = this.hasLooked ? (speed - this.speed) / dt : 0;
    this.acceleration += (change - this.acceleration) * Math.min(1, dt / SMOOTHING);
    if (speed > this.speeds.slowest) {
      const { mean } = this;
      this.usualSpeed += ((speed - this.usualSpeed) * dt) / LEARNING;
      // One who is still gathering speed has shown nothing yet.
      mean.seconds = this.acceleration > GATHERING && mean.seconds <= dt ? dt : Math.min(LEARNING, mean.seconds + dt);
      mean.speed += ((speed - mean.speed) * dt) / mean.seconds;
    }
    this.peakSpeed = Math.max(speed, this.peakSpeed * (1 - dt / FORGETTING));
    this.speed = speed;
    // The traffic has moved in this tick, and the rider has yet to.
    this.along = progress.along + speed * TICK_SECONDS;
    this.isComing = speed > STANDING && progress.distance < OFF_COURSE;
    this.hasLooked = true;
    if (this.pace?.course !== progress.course) this.pace = new BendPace(world, progress.course);
  }

  private isSlowedByBend(): boolean {
    return this.heedsBends() && this.speed > (this.pace?.at(this.along) ?? Number.POSITIVE_INFINITY) - AT_PACE;
  }

  /** Until they are seen to hold a speed above a bend's pace. */
  private heedsBends(): boolean {
    const hasSlowed = this.speed < this.mean.speed - AT_PACE / 3;
    return this.pace !== undefined && this.speed < this.pace.at(this.along) + (hasSlowed ? AT_PACE : AT_PACE / 6);
  }

  /** Seconds that bends are going to cost them, against a speed. */
  private delayTo(place: number, speed: number): number {
    return this.pace && this.heedsBends() ? this.pace.delay(this.along, place, speed) : 0;
  }

  /** If they go on as they are doing. Infinity for one who stands, or is coming to a stop before it. */
  secondsTo(place: number): number {
    const { speed, acceleration } = this;
    const metres = place - this.along;
    if (!this.isComing) return metres > 0 ? Number.POSITIVE_INFINITY : 0;
    if (metres <= 0) return metres / speed;
    const unslowed = Math.max(speed, this.mean.speed);
    if (this.isSlowedByBend()) return metres / unslowed + this.delayTo(place, unslowed);
    const settled = speed + acceleration * PERSISTENCE;
    if (settled <= STANDING) return Number.POSITIVE_INFINITY;
    return secondsFor(metres, speed, settled, PERSISTENCE) + this.delayTo(place, settled);
  }

  /** The same if they return to their usual speed, which is steadier to plan a long run by. */
  usualSecondsTo(place: number): number {
    const seconds = this.secondsTo(place);
    const isUnderWay = seconds > 0 && seconds < Number.POSITIVE_INFINITY && this.speed > this.speeds.slowest;
    if (!isUnderWay || this.isSlowedByBend()) return seconds;
    return (
      secondsFor(place - this.along, this.speed, this.mean.speed, RETURNING) + this.delayTo(place, this.mean.speed)
    );
  }

  /** If they ride, or ride on at once, as they usually do. */
  likelySecondsTo(place: number): number {
    return (place - this.along) / Math.max(this.usualSpeed, this.speed);
  }

  secondsAtPeakTo(place: number): number {
    const isGathering = this.acceleration > GATHERING;
    return (place - this.along) / Math.max(this.peakSpeed, isGathering ? this.usualSpeed : 0);
  }

  soonestSecondsTo(place: number): number {
    return (place - this.along) / Math.max(SPURT * this.usualSpeed, this.speed);
  }
}

export const riderForecast = defineResource(
  ({ scenario }: World) => new Forecast(KINDS[scenario.rider.vehicle].isOnFoot ? ON_FOOT : ON_WHEELS),
);

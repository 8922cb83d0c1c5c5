import type { Entity } from "../../../base/ecs/world.ts";
import { direct, resumeVehicle } from "../../traffic/orders/orders.ts";
import type { World } from "../../world/world.ts";
import { riderForecast, STANDING } from "./forecast.ts";
import type { Lines } from "./lines.ts";
import { gentleBraking, type Pacing, runOf } from "./pacing.ts";
import { comesFromBehind, type Scene, speedBehindRider } from "./scene.ts";
import { nextSpeed, planAt } from "./timing.ts";

/** Seconds before the meeting from which the rider's line counts, and the actor no longer waits. */
export const NEAR = 8;
/** Metres. */
const LONG_RUN = 25;
/** Seconds that it stays behind the rider until it pulls out to turn across them. */
const TRAILING = 1.5;
/** m/s. An actor that would have to creep waits instead. */
export const CREEPING = 1;
/** An actor that is slower than ordered by so many m/s, for so long in all, has something in its way. */
const HELD_UP = { by: 0.1, seconds: 0.3 };

/** Turns a plan into the speeds that an actor is ordered to go at. */
export class Throttle {
  constructor(
    private readonly world: World,
    private readonly staging: Entity,
    private readonly lines: Lines,
  ) {}

  /**
   * It stands until it has just the time for an ordinary drive there, so that the rider never sees it dawdle. Behind them
   * it is not seen, and keeps up in case they speed up.
   */
  waits(scene: Scene, { aim, seconds, plan }: Pacing, dt: number): boolean {
    const { world } = this;
    if (!this.stands(scene, dt) || comesFromBehind(world, scene)) return plan.cruise < CREEPING && seconds > NEAR;
    const run = runOf(scene, aim);
    const gentle = { ...run, acceleration: 0.7 * run.acceleration };
    const usualSeconds = planAt(gentle, Math.max(run.meetingSpeed, scene.actor.usualSpeed)).seconds;
    // A rider may well speed up, and a long run has room to make up for setting off too early.
    const soonest = run.distance > LONG_RUN ? riderForecast(world).secondsAtPeakTo(aim.rider) - aim.lead : seconds;
    return Math.min(seconds, soonest) > usualSeconds + dt;
  }

  /** One that has just entered from a standstill has driven for a step before it got any order. */
  private stands({ actor }: Scene, dt: number): boolean {
    return (
      actor.speed < STANDING + (this.world.components.Staging.speed[this.staging] === 0 ? actor.acceleration * dt : 0)
    );
  }

  /** Returns the speed that it is to have. */
  approach(scene: Scene, pacing: Pacing, dt: number): number {
    const { world, staging } = this;
    const { Staging } = world.components;
    const { actor } = scene;
    const speed = this.waits(scene, pacing, dt) ? 0 : nextSpeed(pacing.plan, dt);
    if (speed > 0 && this.stands(scene, dt)) resumeVehicle(world, actor.entity);
    if (actor.speed < Staging.speed[staging] - HELD_UP.by) Staging.heldUpFor[staging] += dt;
    this.order(scene, speed, dt);
    return speed;
  }

  order(scene: Scene, speed: number, dt: number): void {
    const { world, lines } = this;
    const { actor } = scene;
    const eased = Math.max(speed, actor.speed - gentleBraking(actor) * dt);
    const headway = lines.line !== 0 && !lines.isPulledOut ? TRAILING : 0;
    const ordered = Math.min(eased, speedBehindRider(world, scene, headway));
    world.components.Staging.speed[this.staging] = ordered;
    direct(world, actor.entity, { speed: ordered });
  }

  whyLate(): string {
    const isHeldUp = this.world.components.Staging.heldUpFor[this.staging] > HELD_UP.seconds;
    return isHeldUp ? "the actor was held up" : "the rider came too soon";
  }
}

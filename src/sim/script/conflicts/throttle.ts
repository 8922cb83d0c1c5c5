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
   * it is not seen, and keeps up in case they speed up. Returns the speed that it is to have.
   */
  approach(scene: Scene, { aim, seconds, plan }: Pacing, dt: number): number {
    const { world, staging } = this;
    const { Staging } = world.components;
    const { actor } = scene;
    const run = runOf(scene, aim);
    const gentle = { ...run, acceleration: 0.7 * run.acceleration };
    const usualSeconds = planAt(gentle, Math.max(run.meetingSpeed, actor.usualSpeed)).seconds;
    // One that has just entered from a standstill has driven for a step before it got any order.
    const stands = actor.speed < STANDING + (Staging.speed[staging] === 0 ? run.acceleration * dt : 0);
    // A rider who has been faster may be so again, and a long run has room to make up for setting off too early.
    const soonest = run.distance > LONG_RUN ? riderForecast(world).secondsAtPeakTo(aim.rider) - aim.lead : seconds;
    const waits =
      stands && !comesFromBehind(world, scene)
        ? Math.min(seconds, soonest) > usualSeconds + dt
        : plan.cruise < CREEPING && seconds > NEAR;
    const speed = waits ? 0 : nextSpeed(plan, dt);
    if (speed > 0 && stands) resumeVehicle(world, actor.entity);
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

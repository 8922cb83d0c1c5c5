import { Activity, Rest } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { isClosed } from "../booking/lights.ts";
import { CRAWLING, MISSED_GREEN } from "../booking/request.ts";
import { MarkKind } from "../state/marks.ts";
import { Refusal } from "../state/refusal.ts";
import { definePart } from "../state/traffic.ts";

/** The share of its speed that it has left at its next action step, at least. */
const STEADY_SPEED = 0.4;

export const restingOf = definePart((traffic) => {
  const { Policy, Driver, Drive, Way, Request, Sideways, TripLog, awake, passages, marks, actionSteps } = traffic;

  function holdsTicket(vehicle: Entity): boolean {
    for (let passage = Way.next[vehicle]; passage !== NONE; passage = passages.of.later[passage]) {
      if (passages.of.ticket[passage] > 0) return true;
    }
    return false;
  }

  /** What a vehicle that stands, and has decided to go on standing, can simply wait for. */
  function restOf(vehicle: Entity): number {
    if (Drive.activity[vehicle] === Activity.dwelling || TripLog.standing[vehicle] === 0) return Rest.none;
    if (Sideways.busy[vehicle] || Sideways.wish[vehicle] !== NONE || !Policy.mayRest[vehicle]) return Rest.none;
    const leader = Drive.ahead[vehicle];
    const isInQueue =
      leader !== NONE && Drive.heldBy[vehicle] === leader && Drive.speed[leader] === 0 && !Sideways.aside[leader];
    const isAtLight =
      Drive.heldBy[vehicle] === NONE &&
      Request.refusal[vehicle] === Refusal.light &&
      Request.waited[vehicle] <= MISSED_GREEN;
    if ((!isInQueue && !isAtLight) || holdsTicket(vehicle)) return Rest.none;
    if (isInQueue) return Rest.inQueue;
    return Request.link[vehicle] === passages.of.link[Way.gate[vehicle]] ? Rest.atLight : Rest.none;
  }

  /**
   * Whether a moving vehicle can simply ease to its aim until its next action step: it is far from a stop, and the speed
   * that is safe, `reserve` m/s above its own, cannot fall to its own by then.
   */
  function isSteady(vehicle: Entity, reserve: number): boolean {
    const acceleration = Drive.acceleration[vehicle];
    const speed = Drive.speed[vehicle];
    const aim = Drive.aim[vehicle];
    const seconds = actionSteps.secondsLeft(traffic.turn, vehicle);
    if (speed + Math.min(acceleration, aim) * seconds <= STEADY_SPEED * speed) return false;
    // The time that it has waited for a booking is counted step by step.
    if (speed < CRAWLING && Request.refusal[vehicle] > Refusal.queue) return false;
    if (reserve < (Driver.decel[vehicle] + Math.max(0, acceleration, aim)) * seconds) return false;
    if (Sideways.aside[vehicle] || Sideways.wish[vehicle] !== NONE || !Policy.mayRest[vehicle]) return false;
    return marks.most[Drive.track[vehicle]] < MarkKind.mover;
  }

  /** Whether a vehicle that rests `inQueue` still has nothing to do. */
  function queueStands(vehicle: Entity): boolean {
    const leader = Drive.ahead[vehicle];
    return leader === Drive.heldBy[vehicle] && Drive.acceleration[leader] === 0 && !Sideways.aside[leader];
  }

  /** Wakes those who wait at a light that has opened, and those who drive up to one that has closed. */
  function wakeForLights(): void {
    const { first, end } = traffic;
    for (let vehicle = first; vehicle < end; vehicle++) {
      if (Drive.activity[vehicle] === Activity.none) continue;
      if (Drive.rest[vehicle] === Rest.atLight && !isClosed(traffic, Request.link[vehicle])) awake.wake(vehicle);
      if (Drive.rest[vehicle] !== Rest.steady) continue;
      for (let passage = Way.next[vehicle]; passage !== NONE; passage = passages.of.later[passage]) {
        if (passages.of.ticket[passage] > 0 && isClosed(traffic, passages.of.link[passage])) awake.wake(vehicle);
      }
    }
  }

  return { restOf, isSteady, queueStands, wakeForLights };
});

import { Activity, Rest } from "../../../components/traffic.ts";
import type { Entity } from "../../ecs/world.ts";
import { NONE } from "../../network/network.ts";
import { isClosed } from "../booking/lights.ts";
import { Refusal } from "../booking/refusal.ts";
import { MISSED_GREEN } from "../booking/request.ts";
import type { Traffic } from "../state/traffic.ts";

/** The most that the acceleration may have changed, in m/s², and the least speed, in m/s. */
const STEADY = { change: 0.2, speed: 2.5 };

function holdsTicket({ Way, passages }: Traffic, vehicle: Entity): boolean {
  for (let passage = Way.next[vehicle]; passage !== NONE; passage = passages.of.later[passage]) {
    if (passages.of.ticket[passage] > 0) return true;
  }
  return false;
}

/** What a vehicle that stands, and has decided to go on standing, can simply wait for. */
export function restOf(traffic: Traffic, vehicle: Entity): number {
  const { Drive, Driver, Request, Sideways } = traffic;
  if (Drive.activity[vehicle] === Activity.dwelling) return Rest.none;
  if (Sideways.busy[vehicle] || Sideways.wish[vehicle] !== NONE || Driver.directed[vehicle]) return Rest.none;
  const leader = Drive.ahead[vehicle];
  const isInQueue =
    leader !== NONE && Drive.heldBy[vehicle] === leader && Drive.speed[leader] === 0 && !Sideways.aside[leader];
  const isAtLight =
    Drive.heldBy[vehicle] === NONE &&
    Request.refusal[vehicle] === Refusal.light &&
    Request.waited[vehicle] <= MISSED_GREEN;
  if ((!isInQueue && !isAtLight) || holdsTicket(traffic, vehicle)) return Rest.none;
  if (isInQueue) return Rest.inQueue;
  return Request.link[vehicle] === traffic.passages.of.link[traffic.Way.gate[vehicle]] ? Rest.atLight : Rest.none;
}

/**
 * Whether a moving vehicle can keep its new acceleration until its next glance: the acceleration has hardly changed, and
 * the speed that is safe, `reserve` m/s above its own, cannot fall to its own by then.
 */
export function isSteady(traffic: Traffic, vehicle: Entity, change: number, reserve: number): boolean {
  const { Drive, Driver, Sideways, marks, glances } = traffic;
  const acceleration = Drive.acceleration[vehicle];
  if (Math.abs(change) > STEADY.change || Drive.speed[vehicle] < STEADY.speed) return false;
  if (reserve < (Driver.decel[vehicle] + Math.max(0, acceleration)) * glances.seconds) return false;
  return !Sideways.busy[vehicle] && !Driver.directed[vehicle] && !marks.any[Drive.track[vehicle]];
}

export function keepsResting(traffic: Traffic, vehicle: Entity): boolean {
  const { Drive, Request, Sideways } = traffic;
  if (Sideways.busy[vehicle] || Sideways.wish[vehicle] !== NONE) return false;
  if (Drive.rest[vehicle] === Rest.steady) return !traffic.glances.isDue(traffic.turn, vehicle);
  if (Drive.rest[vehicle] === Rest.atLight) return isClosed(traffic, Request.link[vehicle]);
  const leader = Drive.ahead[vehicle];
  return leader === Drive.heldBy[vehicle] && Drive.acceleration[leader] === 0 && !Sideways.aside[leader];
}

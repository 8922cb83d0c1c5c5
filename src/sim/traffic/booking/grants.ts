import { Heed } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { stoppingDistance } from "../following/kinematics.ts";
import { Duty } from "../map/gates.ts";
import { isBehindAtFork, progressOf, sweepsJunctionBefore } from "../position/way.ts";
import { Grant, type Passage } from "../state/passages.ts";
import { Refusal } from "../state/refusal.ts";
import { definePart } from "../state/traffic.ts";
import { isClosed, Letter, letterOf } from "./lights.ts";

/** For a light that turns red without orange, drivers brake this much harder than their type's deceleration. */
const SUDDEN_RED = 1.25;

export const grantsOf = definePart((traffic) => {
  const { Policy, Driver, Drive, Way, Request, tracks, zones, gates, awake, passages, step } = traffic;
  const hasSetbacks = gates.mostSetback > 0;

  /** Metres to the line before which the vehicle waits while it has no booking: the first that it has not passed. */
  function distanceToLine(passage: Passage): number {
    const toHold = distanceToHold(passage);
    return toHold > -0.05 ? toHold : -progressOf(traffic, passage);
  }

  /** Metres that its present grant lets the vehicle drive on this link. */
  function distanceToGate(passage: Passage): number {
    const { grant, link } = passages.of;
    if (grant[passage] === Grant.none) return distanceToLine(passage);
    return gates.waitAt[link[passage]] - progressOf(traffic, passage);
  }

  function canStopWithin(vehicle: Entity, distance: number): boolean {
    return stoppingDistance(Drive.speed[vehicle], Driver.decel[vehicle], step) <= distance;
  }

  /** Whether a driver who sees the closed light of a link that is booked stops for it. */
  function stopsForLight(vehicle: Entity, passage: Passage): boolean {
    const link = passages.of.link[passage];
    if (!isClosed(traffic, link) || !(Policy.heeds[vehicle] & Heed.signals)) return false;
    const distance = distanceToLine(passage);
    if (letterOf(traffic, link) !== Letter.red) return canStopWithin(vehicle, distance);
    const speed = Drive.speed[vehicle];
    return speed * speed <= 2 * SUDDEN_RED * Driver.decel[vehicle] * distance;
  }

  function putBehind(passage: Passage, ticket: number): void {
    const { of } = passages;
    of.ticket[passage] = ticket;
    if (of.lateTicket[passage] > 0) of.lateTicket[passage] = ticket;
    of.watchful[passage] = 1;
    awake.wake(of.vehicle[passage]);
  }

  /** Whoever is booked behind a vehicle that has cut in must not go before it in any zone. */
  function putFollowersBehind(passage: Passage, ticket: number): void {
    const { of, firstOn } = passages;
    const progress = progressOf(traffic, passage);
    const lane = tracks.from[of.link[passage]];
    if (progress < -tracks.length[lane]) return;
    for (let sibling = tracks.firstExit[lane]; sibling !== NONE; sibling = tracks.nextExit[sibling]) {
      if (passages.booked[sibling] === 0) continue;
      for (let other = firstOn[sibling]; other !== NONE; other = of.next[other]) {
        if (of.ticket[other] > 0 && progressOf(traffic, other) < progress) putBehind(other, ticket);
      }
    }
  }

  /** Nor must one who follows it up to a fork just before the junction. */
  function putForkFollowersBehind(passage: Passage): void {
    const { of, firstOn } = passages;
    const link = of.link[passage];
    if (!sweepsJunctionBefore(traffic, link)) return;
    const followers: Passage[] = [];
    for (let zone = zones.firstFoe[link]; zone < zones.end[link]; zone++) {
      for (let other = firstOn[zones.foe[zone]]; other !== NONE; other = of.next[other]) {
        if (of.ticket[other] > 0 && isBehindAtFork(traffic, passage, other)) followers.push(other);
      }
    }
    for (const other of followers.sort((a, b) => of.ticket[a] - of.ticket[b]))
      putBehind(other, passages.drawTicket(other));
  }

  /** Books a passage, behind all that are booked already. */
  function grant(passage: Passage, extent: number): void {
    const { of } = passages;
    const vehicle = of.vehicle[passage];
    const ticket = passages.drawTicket(passage);
    if (of.grant[passage] === Grant.none) {
      putFollowersBehind(passage, ticket);
      passages.book(passage, ticket);
    }
    putForkFollowersBehind(passage);
    if (extent === Grant.full) of.lateTicket[passage] = ticket;
    of.grant[passage] = extent;
    of.watchful[passage] = 1;
    let gate = Way.gate[vehicle];
    while (gate !== NONE && of.grant[gate] === Grant.full) gate = of.later[gate];
    Way.gate[vehicle] = gate;
    awake.wake(vehicle);
  }

  /** Takes back the bookings that the vehicle can still stop for. False if there are none. */
  function revokeAhead(vehicle: Entity, atLeast: Passage): boolean {
    const { later, link, grant: granted } = passages.of;
    let first = NONE;
    for (let passage = Way.next[vehicle]; passage !== NONE; passage = later[passage]) {
      if (gates.duty[link[passage]] === Duty.none) continue;
      if (granted[passage] === Grant.none) break;
      if (first === NONE && passage !== atLeast && !canStopWithin(vehicle, distanceToHold(passage))) {
        continue;
      }
      if (first === NONE) first = passage;
      passages.revoke(passage);
    }
    if (first === NONE) return false;
    Way.gate[vehicle] = first;
    awake.wake(vehicle);
    return true;
  }

  function distanceToHold(passage: Passage): number {
    if (hasSetbacks) return distanceToOwnLine(passage);
    return gates.holdAt[passages.of.link[passage]] - progressOf(traffic, passage);
  }

  function distanceToOwnLine(passage: Passage): number {
    const { link, vehicle } = passages.of;
    const progress = progressOf(traffic, passage);
    const toOwn = gates.lineFor(link[passage], Driver.vehicleClass[vehicle[passage]]) - progress;
    return toOwn > -0.05 ? toOwn : gates.holdAt[link[passage]] - progress;
  }

  /**
   * Takes bookings back from a vehicle whose light has closed or whose way is reserved, and from one that stands still before the junction: that
   * one would keep others waiting, perhaps the very one that it waits for.
   */
  function reviewGrants(vehicle: Entity): void {
    const { later, grant: granted } = passages.of;
    for (
      let passage = Way.next[vehicle];
      passage !== NONE && granted[passage] !== Grant.none;
      passage = later[passage]
    ) {
      const isHeldBefore = traffic.distanceToHold(vehicle) < distanceToHold(passage) + 1;
      if (!isHeldBefore && !stopsForLight(vehicle, passage)) continue;
      revokeAhead(vehicle, passage);
      return;
    }
    if (Drive.speed[vehicle] === 0 && Drive.acceleration[vehicle] <= 0 && revokeAhead(vehicle, NONE)) {
      Request.refusal[vehicle] = Refusal.stalled;
      Request.link[vehicle] = passages.of.link[Way.gate[vehicle]];
      Request.foe[vehicle] = Drive.heldBy[vehicle];
    }
  }

  return { distanceToGate, canStopWithin, grant, reviewGrants };
});

import { Activity } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { Duty } from "../map/gates.ts";
import { Size, SWING_REACH } from "../map/sweeps.ts";
import type { Track } from "../map/tracks.ts";
import { chooseLink, lagOn, progressOf } from "../position/way.ts";
import type { LanePlan } from "../state/lane-plan.ts";
import { Grant, type Passage } from "../state/passages.ts";
import { Refusal } from "../state/refusal.ts";
import { definePart } from "../state/traffic.ts";
import { grantsOf } from "./grants.ts";
import { outlookOf } from "./outlook.ts";
import { isStalled } from "./timing.ts";

/** Metres behind a front at which an oncoming vehicle has gone by. */
const PASSED = 15;
/** Seconds of waiting for room after which others leave it free. */
const CLAIM_AFTER = 60;

export const roomOf = definePart((traffic) => {
  const { Policy, Body, Driver, Drive, Way, Request, Sideways, tracks, gates, order, passages, roomClaims } = traffic;
  const { distanceToGate } = grantsOf(traffic);
  const { mayHaveToWait } = outlookOf(traffic);

  function lengthInQueue(vehicle: Entity): number {
    return Body.length[vehicle] + Driver.minGap[vehicle];
  }

  /**
   * Metres of a lane that the vehicles booked into it will take. Only those count whose progress is above `least`, and with
   * one `asking` only those that are not booked out of it again, of whom one is noted in its `Request.foe`.
   */
  function bookedInto(lane: Track, least: number, asking = NONE): number {
    const { of, firstOn } = passages;
    let taken = 0;
    for (let link = tracks.firstEntry[lane]; link !== NONE; link = tracks.nextEntry[link]) {
      for (let passage = firstOn[link]; passage !== NONE; passage = of.next[passage]) {
        const progress = progressOf(traffic, passage);
        const vehicle = of.vehicle[passage];
        if (of.grant[passage] !== Grant.full || progress > tracks.length[link] || progress < least) continue;
        if (asking !== NONE && (vehicle === asking || !mayHaveToWait(vehicle, of.later[passage]))) continue;
        if (asking !== NONE) Request.foe[asking] = vehicle;
        taken += lengthInQueue(vehicle);
      }
    }
    return taken;
  }

  /** Metres at a lane's end that are taken by the tail of one who has left it and may yet have to wait just beyond. */
  function tailsOn(lane: Track, asking: Entity): number {
    const { of, firstOn } = passages;
    let taken = 0;
    if (passages.leaving[lane] === 0) return taken;
    for (let link = tracks.firstExit[lane]; link !== NONE; link = tracks.nextExit[link]) {
      for (let passage = firstOn[link]; passage !== NONE && of.entered[passage]; passage = of.next[passage]) {
        const other = of.vehicle[passage];
        const toGate = Way.gate[other] === NONE ? Infinity : distanceToGate(Way.gate[other]);
        const front = progressOf(traffic, passage) + (isStalled(traffic, other) ? 0 : toGate);
        const rear = front - Body.length[other] - lagOn(traffic, other, link);
        if (other === asking || Driver.minGap[asking] - rear <= taken) continue;
        taken = Driver.minGap[asking] - rear;
        Request.foe[asking] = other;
      }
    }
    return taken;
  }

  /** The vehicle for which room on a lane is kept, or NONE. Else those with an earlier green would take it for ever. */
  function claimantOf(lane: Track): Entity {
    const vehicle = roomClaims[lane];
    const isWaiting =
      vehicle !== NONE && Request.fullLane[vehicle] === lane && Drive.activity[vehicle] !== Activity.none;
    return isWaiting ? vehicle : NONE;
  }

  /** Notes that a vehicle has found no room behind a link. */
  function noteNoRoom(vehicle: Entity, link: Track): void {
    const lane = tracks.to[link];
    Request.fullLane[vehicle] = lane;
    const claimant = claimantOf(lane);
    if (Request.waited[vehicle] > (claimant === NONE ? CLAIM_AFTER : Request.waited[claimant]))
      roomClaims[lane] = vehicle;
  }

  /**
   * Whether the vehicle could leave the junction if those ahead of it closed up, on the first that stands or on the next
   * stop line. Those who are booked on through the next junction take no room. The one in the way is noted in `Request.foe`.
   */
  function hasRoomBehind(own: Passage): boolean {
    const { link: links, later } = passages.of;
    const vehicle = passages.of.vehicle[own];
    const minGap = Driver.minGap[vehicle];
    let needed = lengthInQueue(vehicle) + gates.clearAt[links[own]] - tracks.length[links[own]];
    for (let passage = own; ; ) {
      const lane = tracks.to[links[passage]];
      const least = passage === own ? -Infinity : 0;
      let leaving = bookedInto(lane, least);
      let waiting = leaving > 0 ? bookedInto(lane, least, vehicle) : 0;
      leaving -= waiting;
      const claimant = passage === own ? claimantOf(lane) : NONE;
      const hasClaim = claimant !== NONE && Request.lastFoe[claimant] !== vehicle;
      // Room that is claimed must be there even if those who look set to leave do not.
      const isKept = hasClaim && Request.waited[claimant] > Request.waited[vehicle] && Policy.rank[vehicle] === 0;
      if (isKept) {
        waiting += leaving + lengthInQueue(claimant);
        leaving = 0;
        Request.foe[vehicle] = claimant;
      }
      for (let other = order.last[lane]; other !== NONE; other = Drive.ahead[other]) {
        if (Drive.position[other] - Body.length[other] >= needed + waiting + leaving) return true;
        // A route may lead round a knot of junctions and back onto the lane that the vehicle is on.
        if (Sideways.parking[other] || other === vehicle) continue;
        Request.foe[vehicle] = other;
        if (isStalled(traffic, other)) return false;
        leaving += lengthInQueue(other);
        // Whoever is behind one who waits, waits too.
        if (!isKept && !mayHaveToWait(other, Way.next[other])) continue;
        waiting += leaving;
        leaving = 0;
      }
      const tails = tailsOn(lane, vehicle);
      if (tails > 0) {
        waiting += leaving + tails;
        leaving = 0;
      }
      passage = later[passage];
      const line = passage === NONE ? 0 : gates.lineFor(links[passage], Driver.vehicleClass[vehicle]);
      const room = tracks.length[lane] + line + minGap;
      if (waiting > 0 && needed + waiting > room) return false;
      needed += waiting + leaving;
      if (needed <= room || passage === NONE || gates.duty[links[passage]] === Duty.keepClear) return true;
      needed -= tracks.length[lane] + tracks.length[links[passage]];
    }
  }

  /** Whether a large vehicle that turns round would hit one that stands on the lane beyond its own, noted in `Request.foe`. */
  function wouldSwingIntoQueue(own: Passage): boolean {
    const vehicle = passages.of.vehicle[own];
    const beyond = tracks.outer[tracks.to[passages.of.link[own]]];
    const last = Driver.size[vehicle] === Size.large && beyond !== NONE ? order.last[beyond] : NONE;
    if (last === NONE || !isStalled(traffic, last) || Drive.position[last] - Body.length[last] > SWING_REACH)
      return false;
    Request.foe[vehicle] = last;
    return true;
  }

  /** The next passage that must be booked together with this one, because the vehicle cannot wait between them. */
  function chainedTo(own: Passage): Passage {
    const { link, later, startAt, vehicle } = passages.of;
    if (gates.duty[link[own]] !== Duty.keepClear) return NONE;
    const clearAt = startAt[own] + gates.clearAt[link[own]] + Body.length[vehicle[own]] + 0.5;
    let passage = later[own];
    while (passage !== NONE && gates.duty[link[passage]] === Duty.none) passage = later[passage];
    if (passage === NONE) return NONE;
    return startAt[passage] + gates.lineFor(link[passage], Driver.vehicleClass[vehicle[own]]) < clearAt
      ? passage
      : NONE;
  }

  /** Whether someone has waited longer than `waited` seconds to come onto a single track. */
  function isAwaited(lane: Track, waited: number): boolean {
    for (let link = tracks.firstEntry[lane]; link !== NONE; link = tracks.nextEntry[link]) {
      for (let passage = passages.firstOn[link]; passage !== NONE; passage = passages.of.next[passage]) {
        const other = passages.of.vehicle[passage];
        if (Request.refusal[other] === Refusal.singleTrack && Request.waited[other] > waited) return true;
      }
    }
    return false;
  }

  /**
   * Whether no vehicle comes the other way, or is booked to, on the single track that begins at a position of this lane
   * and goes on along the route. One who has `waited` less lets the other direction go first.
   */
  function singleTrackIsFree(
    plan: LanePlan,
    firstLeg: number,
    first: Track,
    position: number,
    waited: number,
  ): boolean {
    let lane = first;
    for (let leg = firstLeg; tracks.twin[lane] !== NONE; leg++) {
      const twin = tracks.twin[lane];
      const last = order.last[twin];
      const isPast =
        last === NONE ||
        (lane === first && Drive.position[last] - Body.length[last] > tracks.length[twin] - position + PASSED);
      // Where it would appear on the track, the tail of one who has just left may still be.
      const meetsTail = lane === first && position > 0 && position < 2 * PASSED && passages.leaving[twin] > 0;
      if (!isPast || meetsTail || bookedInto(twin, -Infinity) > 0 || isAwaited(twin, waited)) return false;
      const link = leg + 1 < plan.edges.length ? chooseLink(traffic, plan, leg, lane) : NONE;
      if (link === NONE) break;
      lane = tracks.to[link];
    }
    return true;
  }

  return { claimantOf, noteNoRoom, hasRoomBehind, wouldSwingIntoQueue, chainedTo, singleTrackIsFree };
});

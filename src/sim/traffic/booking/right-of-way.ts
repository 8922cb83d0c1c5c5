import { Heed } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { variant } from "../map/conflict-zones.ts";
import type { Track } from "../map/tracks.ts";
import { isBehindAtFork, progressOf } from "../position/way.ts";
import { Grant, type Passage } from "../state/passages.ts";
import { Refusal } from "../state/refusal.ts";
import { definePart } from "../state/traffic.ts";
import { grantsOf } from "./grants.ts";
import { hasRightOfWay, isClosed, Letter, letterOf } from "./lights.ts";
import { secondStagesOf } from "./second-stage.ts";
import { earliestTime, isStalled, latestTime, speedOn } from "./timing.ts";

/** Seconds of waiting after which a vehicle goes before all who have waited less, whatever their rank. */
export const PATIENCE = 45;
/** Seconds of waiting after which it has its turn where two lanes of one road are too tight for both. */
const TURN_ABREAST = 3;
/** Seconds between two booked vehicles in one zone. */
const BOOKING_MARGIN = 0.1;
/** Seconds after which it stops waiting for a standing vehicle that itself gives way. This breaks cycles. */
const STANDOFF = 2;

export const rightOfWayOf = definePart((traffic) => {
  const { Policy, Body, Driver, Drive, Way, Request, tracks, zones, gates, passages } = traffic;
  const { distanceToGate } = grantsOf(traffic);
  const { standingPlace } = secondStagesOf(traffic);

  /** The net knows of no conflict between such links, so a steady stream on one would shut out the other. */
  function areEqualsAbreast(link: Track, zone: number): boolean {
    return !zones.yields[zone] && !zones.yields[zones.mirror[zone]] && tracks.runAbreast(link, zones.foe[zone]);
  }

  function hasPriority(vehicle: Entity, zone: number, other: Entity): boolean {
    const link = zones.stage[zones.mirror[zone]];
    if (zones.stage[zone] !== zones.foe[zone] && isClosed(traffic, zones.stage[zone])) return false;
    if (Policy.rank[vehicle] + Policy.rank[other] > 0) return Policy.rank[other] > Policy.rank[vehicle];
    const waited = Request.waited[vehicle];
    const otherWaited = Request.waited[other];
    if (Math.max(waited, otherWaited) > PATIENCE) return otherWaited > waited;
    if (otherWaited > TURN_ABREAST && areEqualsAbreast(link, zone)) return otherWaited > waited;
    const own = letterOf(traffic, link);
    if (hasRightOfWay(traffic, link)) return false;
    if (own === Letter.zipper) return distanceToGate(Way.gate[other]) < distanceToGate(Way.gate[vehicle]);
    if (own === Letter.allWayStop) return otherWaited > waited;
    return zones.yields[zone] === 1 || hasRightOfWay(traffic, zones.stage[zone]);
  }

  /** Whether a vehicle without a booking is about to use its link. Waiting for one that is itself held up locks a town. */
  function isComing(vehicle: Entity, link: Track, passage: Passage): boolean {
    const other = passages.of.vehicle[passage];
    const foe = passages.of.link[passage];
    if (passages.of.grant[passage] === Grant.none && isClosed(traffic, foe) && Policy.heeds[other] & Heed.signals)
      return false;
    const speed = Drive.speed[other];
    switch (Request.refusal[other]) {
      case Refusal.none:
        return !isStalled(traffic, other);
      case Refusal.light:
        return !isClosed(traffic, Request.link[other]);
      case Refusal.booked:
        return true;
      case Refusal.giveWay:
        return speed > 1 || Request.waited[vehicle] < STANDOFF || Request.waited[other] > PATIENCE;
      case Refusal.noRoom:
        return tracks.merge(link, Request.link[other]);
      case Refusal.queue:
      case Refusal.changingLanes:
        return speed > 2;
      default:
        return false;
    }
  }

  /** Whether it would still be in the zone, or too slow after a merge, when the other is due. */
  function wouldHinder(own: Passage, theirs: Passage, exit: number, otherEnter: number): boolean {
    const { vehicle: vehicles, link: links } = passages.of;
    const vehicle = vehicles[own];
    const other = vehicles[theirs];
    const link = links[own];
    const foe = links[theirs];
    const isMerge = tracks.merge(link, foe);
    const distance = (isMerge ? tracks.length[link] : exit + Body.length[vehicle]) - progressOf(traffic, own);
    const otherDistance =
      (isMerge ? tracks.length[foe] - Body.length[vehicle] : otherEnter) - progressOf(traffic, theirs);
    // Half of it goes as patience wears.
    let margin = traffic.Manner.acceptedGap[vehicle] * Math.max(0.5, 1 - Request.waited[vehicle] / PATIENCE);
    if (isMerge) {
      const speed = Drive.speed[vehicle];
      const reached = Math.sqrt(speed * speed + 2 * Driver.accel[vehicle] * Math.max(0, distance));
      const wanted = speedOn(traffic, other, foe);
      const short = Math.max(0, wanted - Math.min(reached, speedOn(traffic, vehicle, link)));
      margin += (short * short) / (2 * Driver.accel[vehicle] * wanted);
    }
    return latestTime(traffic, vehicle, link, distance) + margin > earliestTime(traffic, other, foe, otherDistance);
  }

  /** Whether a booked vehicle will have left the zone in time, or can be followed into a merge. */
  function clashWith(own: Passage, theirs: Passage, enter: number, otherSpan: number): number {
    const { vehicle: vehicles, link: links, grant } = passages.of;
    const vehicle = vehicles[own];
    const other = vehicles[theirs];
    const link = links[own];
    const foe = links[theirs];
    const isMerge = tracks.merge(link, foe);
    const otherRear = progressOf(traffic, theirs) - Body.length[other];
    const progress = progressOf(traffic, own);
    const leavesAt = zones.exit[otherSpan] + Body.length[other];
    if (grant[theirs] === Grant.partial && leavesAt > standingPlace(theirs) - 1) return Refusal.blocked;
    if (isStalled(traffic, other) && (!isMerge || gates.isCrossed[link])) return Refusal.blocked;
    if (isMerge && tracks.length[foe] - otherRear < tracks.length[link] - progress) return Refusal.none;
    const clear = (isMerge ? zones.enter[otherSpan] : zones.exit[otherSpan]) - otherRear;
    const due = earliestTime(traffic, vehicle, link, enter - progress);
    if (clear <= 0 || latestTime(traffic, other, foe, clear) + BOOKING_MARGIN < due) return Refusal.none;
    return isStalled(traffic, other) ? Refusal.blocked : Refusal.booked;
  }

  /** The zones of a two-stage turn lie far apart, and those who only pass through one on their way to wait may do so. */
  function wouldWaitIn(own: Passage, foe: Track, span: number): boolean {
    const link = passages.of.link[own];
    if (tracks.secondStage[link] === NONE && tracks.secondStage[foe] === NONE) return true;
    return zones.exit[span] + Body.length[passages.of.vehicle[own]] > standingPlace(own) - 1;
  }

  /**
   * Why other vehicles keep this one out of those zones of a passage that begin between two positions, if they do. The
   * one concerned is noted in `Request.foe`.
   */
  function refusalByFoes(own: Passage, from: number, until: number): number {
    const { of, firstOn } = passages;
    const vehicle = of.vehicle[own];
    const link = of.link[own];
    const size = Driver.size[vehicle];
    let worst: number = Refusal.none;
    for (let zone = zones.firstFoe[link], end = zones.end[link]; zone < end; zone++) {
      const foe = zones.foe[zone];
      if (firstOn[foe] === NONE || (passages.booked[foe] === 0 && isClosed(traffic, foe))) continue;
      for (let theirs = firstOn[foe]; theirs !== NONE; theirs = of.next[theirs]) {
        const other = of.vehicle[theirs];
        const span = variant(zone, size, Driver.size[other]);
        const enter = zones.enter[span];
        if (other === vehicle || enter < from || enter >= until) continue;
        const otherSpan = variant(zones.mirror[zone], Driver.size[other], size);
        if (progressOf(traffic, theirs) - Body.length[other] > zones.exit[otherSpan]) continue;
        if (isBehindAtFork(traffic, own, theirs)) continue;
        const grant = of.grant[theirs];
        let refusal: number = Refusal.none;
        if (grant === Grant.full || (grant === Grant.partial && zones.enter[otherSpan] < gates.waitAt[foe])) {
          refusal = clashWith(own, theirs, enter, otherSpan);
        } else if (grant === Grant.partial && until < Infinity && wouldWaitIn(own, foe, span)) {
          // Nobody waits inside a junction in the way of one who waits there already, so that those two never lock.
          refusal = Refusal.blocked;
        } else if (
          worst === Refusal.none &&
          hasPriority(vehicle, zone, other) &&
          isComing(vehicle, link, theirs) &&
          wouldHinder(own, theirs, zones.exit[span], zones.enter[otherSpan])
        ) {
          refusal = Refusal.giveWay;
        }
        if (refusal === Refusal.none) continue;
        Request.foe[vehicle] = other;
        if (refusal === Refusal.blocked) return refusal;
        worst = refusal;
      }
    }
    return worst;
  }

  return { refusalByFoes };
});

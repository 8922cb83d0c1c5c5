import { Activity, Rank } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { grantsOf } from "../booking/grants.ts";
import { roomOf } from "../booking/room.ts";
import { speedOn } from "../booking/timing.ts";
import { Duty } from "../map/gates.ts";
import { Point } from "../map/shapes.ts";
import { axleDistance } from "../map/sweeps.ts";
import type { Track } from "../map/tracks.ts";
import { isCuttingIn } from "../position/clearance.ts";
import { usualOffset } from "../position/line.ts";
import { itineraryOf, restartWay } from "../position/way.ts";
import { MarkKind } from "../state/marks.ts";
import { Refusal } from "../state/refusal.ts";
import { definePart } from "../state/traffic.ts";
import { Turns } from "../state/turns.ts";
import { Abreast, straddlingOf } from "./beside.ts";
import { type Boldness, CUTTING_IN, Gap, PRESSING, RELAXED } from "./gap.ts";
import { laneNeedsOf } from "./lane-need.ts";
import { isBeingPassed } from "./obstacles.ts";

/** From this share of its foresight on, tight gaps will do and others are asked for room. */
const URGENT = 0.55;
/** m/s up to which traffic counts as a queue that moves up. */
const QUEUING = 9;
/** Seconds that a driver looks ahead to compare lanes: to get on faster, and to return to the kerb side. */
const OUTLOOK = { overtaking: 8, returning: 14 };
/** What another lane must gain, in m/s and as a share of the desired speed. */
const GAIN = { least: 1, share: 0.08 };
/** Metres. */
const BERTH = 0.5;
/** Seconds between two changes made by choice. */
const CALM = 6;
/** Seconds between two looks at whether to return to the kerb side. */
const RETURN_INTERVAL = 3.2;
/** Seconds that a change takes, for judging whether it ends before the lane does. */
const DURATION = 3.5;

/** Seconds of standing at the end of a wrong lane after which a driver cuts in. */
const CUT_IN_AFTER = 2;
/** Metres within which two fronts are level, so that either may cut in ahead of the other. */
const LEVEL = 0.15;

/** Metres beyond a lane's end that are too few for a queue to change lanes in. */
const TOO_SHORT = 20;

/** Nobody changes onto a lane of which a part so near is reserved so soon. */
const RESERVED = { metres: 40, seconds: 30 };

/** Decides on lane changes and makes them. A vehicle belongs to its new lane at once, and then drifts over. */
export const laneChangerOf = definePart((traffic) => {
  const { Policy, Body, Driver, Drive, Way, Request, Sideways, LaneNeed, TripLog } = traffic;
  const { tracks, gates, order, passages, marks } = traffic;
  const { canStopWithin } = grantsOf(traffic);
  const { singleTrackIsFree } = roomOf(traffic);
  const { foresightOf, mayChangeTo, workOutLaneNeed } = laneNeedsOf(traffic);
  const there = new Abreast();
  const front = new Point();
  const centre = new Point();
  const axle = new Point();
  const gap = new Gap(traffic);
  const straddling = straddlingOf(traffic);
  const returning = new Turns(RETURN_INTERVAL, traffic);

  /** True if it changed lanes, or must and is waiting to. */
  function consider(vehicle: Entity): boolean {
    const lane = Drive.track[vehicle];
    Sideways.wish[vehicle] = NONE;
    if (tracks.inner[lane] === NONE && tracks.outer[lane] === NONE) return false;
    if (LaneNeed.lane[vehicle] !== lane) workOutLaneNeed(vehicle);
    const across = LaneNeed.across[vehicle];
    const changeBy = Request.refusal[vehicle] === Refusal.singleTrack ? 0 : LaneNeed.changeBy[vehicle];
    const remaining = changeBy - Drive.position[vehicle];
    const foresight = foresightOf(vehicle) * Math.abs(across);
    if (across === 0 || remaining - LaneNeed.queue[vehicle] >= foresight) return changeByChoice(vehicle);
    return changeForRoute(
      vehicle,
      across > 0 ? tracks.inner[lane] : tracks.outer[lane],
      remaining < URGENT * foresight,
    );
  }

  /** Shows a vehicle's wish to those on the lane that it needs. */
  function markWish(vehicle: Entity): void {
    const { lane, position } = there.measure(traffic, vehicle, Sideways.wish[vehicle], false);
    const mark = marks.add(lane, MarkKind.wish, vehicle);
    mark.front = position;
    mark.rear = position - Body.length[vehicle];
    mark.speed = Drive.speed[vehicle];
  }

  function changeForRoute(vehicle: Entity, lane: Track, isUrgent: boolean): boolean {
    const isStuck = Way.closed[vehicle] === 1 && Way.lastLeg[vehicle] === Way.leg[vehicle];
    if (!isStuck && !mayChangeTo(vehicle, lane)) return false;
    if (
      !isCuttingIn(traffic, vehicle) &&
      hasLeftJunction(vehicle) &&
      fitsInto(vehicle, lane, isUrgent ? PRESSING : RELAXED) &&
      canStartOver(vehicle, lane, there.position)
    ) {
      change(vehicle, lane);
      return true;
    }
    if (isStuck && TripLog.standing[vehicle] > CUT_IN_AFTER && cutIn(vehicle, lane)) return true;
    // In a queue, making room costs green time. It is asked for only on the last lane where the change can be made.
    const isLastChance = isStuck || LaneNeed.changeBy[vehicle] < tracks.length[Drive.track[vehicle]] + TOO_SHORT;
    if (isUrgent && (isLastChance || Drive.speed[vehicle] > QUEUING)) Sideways.wish[vehicle] = lane;
    return isUrgent;
  }

  /**
   * Takes its place ahead of one who stands alongside, drives on straight until it is past, and only then moves over. Of
   * vehicles that need each other's lane the foremost can always do so, however short the edge and however long they are.
   */
  function cutIn(vehicle: Entity, lane: Track): boolean {
    if (Way.haltAt[vehicle] - Drive.odometer[vehicle] > 1 || Sideways.rate[vehicle] !== 0) return false;
    if (!fitsInto(vehicle, lane, CUTTING_IN, LEVEL) || !canStartOver(vehicle, lane, there.position)) return false;
    const passed = order.upTo(lane, there.position + LEVEL);
    const clearAt = Drive.odometer[vehicle] + gap.alongside + LEVEL;
    Sideways.moveOverAt[vehicle] = Math.max(Sideways.moveOverAt[vehicle], gap.alongside > 0 ? clearAt : 0);
    change(vehicle, lane, passed === NONE ? 0 : Drive.position[passed] + 0.001);
    return true;
  }

  /** Only on a lane too short for anything else does it change while its tail is still in the junction behind. */
  function hasLeftJunction(vehicle: Entity): boolean {
    const toHalt = Way.haltAt[vehicle] - Drive.odometer[vehicle];
    const tailLeft = Math.max(Body.length[vehicle], 2) - Drive.position[vehicle];
    return tailLeft <= 0 || toHalt < tailLeft + 5;
  }

  function changeByChoice(vehicle: Entity): boolean {
    const { time } = traffic;
    const lane = Drive.track[vehicle];
    const position = Drive.position[vehicle];
    if (position > LaneNeed.innerUntil[vehicle] && position > LaneNeed.outerUntil[vehicle]) return false;
    const isClear =
      position > Body.length[vehicle] && tracks.length[lane] - position > DURATION * Drive.speed[vehicle] + 15;
    if (time < Sideways.calmUntil[vehicle] || !isClear || Way.first[vehicle] !== Way.next[vehicle]) return false;
    const desired = Drive.desiredSpeed[vehicle];
    if (tracks.twin[lane] !== NONE) return tryLane(vehicle, tracks.outer[lane], 0.9 * desired, OUTLOOK.overtaking);
    const own = ownProspect(vehicle);
    const better = own + Math.max(GAIN.least, GAIN.share * desired);
    if (better < desired && (!Driver.cyclist[vehicle] || Drive.activity[Drive.ahead[vehicle]] === Activity.dwelling)) {
      if (tryLane(vehicle, tracks.inner[lane], better, OUTLOOK.overtaking)) return true;
      return tryLane(vehicle, tracks.outer[lane], better, OUTLOOK.overtaking);
    }
    if (!returning.isDue(traffic.turn, vehicle)) return false;
    return tryLane(vehicle, tracks.outer[lane], Driver.cyclist[vehicle] ? 0 : 0.97 * desired, OUTLOOK.returning);
  }

  /** The mean speed that it could keep for some seconds behind a leader. */
  function prospect(vehicle: Entity, gap: number, leaderSpeed: number, seconds: number): number {
    return leaderSpeed + Math.max(0, gap - Driver.minGap[vehicle] - leaderSpeed * Driver.tau[vehicle]) / seconds;
  }

  function ownProspect(vehicle: Entity): number {
    const position = Drive.position[vehicle];
    let leader = Drive.ahead[vehicle];
    while (leader !== NONE && Sideways.parking[leader]) leader = Drive.ahead[leader];
    let least = Drive.desiredSpeed[vehicle];
    if (leader !== NONE) {
      const gap = Drive.position[leader] - Body.length[leader] - position;
      const speed = Drive.speed[leader] + 2 * Math.max(0, Drive.acceleration[leader]);
      least = Math.min(least, prospect(vehicle, gap, speed, OUTLOOK.overtaking));
    }
    for (let mark = marks.firstOn(Drive.track[vehicle]); mark; mark = mark.next) {
      const isAhead = mark.kind === MarkKind.mover && mark.rear > position && Math.abs(mark.low + mark.high) < 3;
      if (isAhead) least = Math.min(least, prospect(vehicle, mark.rear - position, mark.speed, OUTLOOK.overtaking));
    }
    return least;
  }

  function tryLane(vehicle: Entity, lane: Track, wantedSpeed: number, seconds: number): boolean {
    const until =
      lane === tracks.outer[Drive.track[vehicle]] ? LaneNeed.outerUntil[vehicle] : LaneNeed.innerUntil[vehicle];
    if (lane === NONE || Drive.position[vehicle] > until) return false;
    if (speedOn(traffic, vehicle, lane) < wantedSpeed || isNoBetter(vehicle, lane, wantedSpeed, seconds)) return false;
    if (!fitsInto(vehicle, lane, RELAXED)) return false;
    if (prospect(vehicle, gap.leaderGap, gap.leaderSpeed, seconds) < wantedSpeed) return false;
    if (!canStartOver(vehicle, lane, there.position)) return false;
    change(vehicle, lane);
    return true;
  }

  /** A glance at the vehicle ahead on that lane, which spares most drivers the look for a gap. */
  function isNoBetter(vehicle: Entity, lane: Track, wantedSpeed: number, seconds: number): boolean {
    const position = Drive.position[vehicle];
    const leader = order.after(lane, order.upTo(lane, position));
    if (leader === NONE || Sideways.parking[leader]) return false;
    const gap = Drive.position[leader] - Body.length[leader] - position;
    return gap < 0 || prospect(vehicle, gap, Drive.speed[leader], seconds) < wantedSpeed;
  }

  function isReservedSoon(lane: Track, position: number): boolean {
    return traffic.reservations.neededIn(lane, position, position + RESERVED.metres) < RESERVED.seconds;
  }

  /** It needs the whole width from where it is to the other lane's centre, and some room beyond for a rider. */
  function fitsInto(vehicle: Entity, lane: Track, boldness: Boldness, lead = 0): boolean {
    if (isBeingPassed(traffic, vehicle)) return false;
    const { position, centre } = there.measure(traffic, vehicle, lane, false);
    const mustKeepOff = traffic.reservations.all.length > 0 && Policy.rank[vehicle] === Rank.ordinary;
    const isKeptOut = mustKeepOff && isReservedSoon(lane, position);
    if (isKeptOut && !isReservedSoon(Drive.track[vehicle], Drive.position[vehicle])) return false;
    gap.for(vehicle, 0);
    gap.low = Math.min(gap.low - BERTH, centre);
    gap.high = Math.max(gap.high + BERTH, centre);
    return gap.survey(lane, position + lead, boldness).fits;
  }

  /** A change drops the vehicle's bookings, so it must be able to stop for all that it then has to ask for. */
  function canStartOver(vehicle: Entity, lane: Track, position: number): boolean {
    const toEnd = tracks.length[lane] - position;
    const { plan } = itineraryOf(traffic, vehicle);
    if (!singleTrackIsFree(plan, Way.leg[vehicle], lane, position, TripLog.standing[vehicle])) return false;
    const isMoving = Drive.speed[vehicle] > 0;
    if (isMoving && plan.costOfStaying(Way.leg[vehicle], lane) === Infinity) return canStopWithin(vehicle, toEnd);
    for (let link = tracks.firstExit[lane]; link !== NONE; link = tracks.nextExit[link]) {
      const isFree = gates.duty[link] === Duty.none;
      const room = toEnd + (isFree ? tracks.length[link] + tracks.length[tracks.to[link]] - 3 : gates.holdAt[link]);
      const isOnRoute = plan.costOfLink(Way.leg[vehicle], link) < Infinity;
      if (isOnRoute && isMoving && !canStopWithin(vehicle, room)) return false;
    }
    const next = Way.next[vehicle];
    return next === NONE || passages.of.ticket[next] === 0 || canStopWithin(vehicle, toEnd);
  }

  /** The direction from the rear axle to the front on a lane's centre line, left in `axle` as a unit vector. */
  function aim(lane: Track, along: number, base: number): void {
    const { shapes } = tracks;
    shapes.locate(lane, along, centre);
    shapes.locate(lane, along - base, axle);
    const length = Math.sqrt((centre.x - axle.x) * (centre.x - axle.x) + (centre.y - axle.y) * (centre.y - axle.y));
    axle.x = (centre.x - axle.x) / length;
    axle.y = (centre.y - axle.y) / length;
  }

  /** Restates its position and offset for another lane, so that its pose stays where it is. */
  function restate(vehicle: Entity, lane: Track): void {
    const own = Drive.track[vehicle];
    const base = axleDistance(Body.length[vehicle]);
    const left = Sideways.offset[vehicle] * tracks.inward;
    aim(own, Drive.position[vehicle] * tracks.scale[own], base);
    front.x = centre.x - axle.y * left;
    front.y = centre.y + axle.x * left;
    const guess = there.position * tracks.scale[lane];
    let along = guess;
    for (let round = 0; round < 3; round++) {
      aim(lane, along, base);
      along += (front.x - centre.x) * axle.x + (front.y - centre.y) * axle.y;
    }
    const offset = ((front.y - centre.y) * axle.x - (front.x - centre.x) * axle.y) * tracks.inward;
    Sideways.tail[vehicle] += offset - Sideways.offset[vehicle];
    Sideways.offset[vehicle] = offset;
    Drive.position[vehicle] = Math.min(along / tracks.scale[lane], tracks.length[lane]);
    Drive.track[vehicle] = lane;
  }

  function change(vehicle: Entity, lane: Track, leastPosition = -Infinity): void {
    order.remove(vehicle);
    restate(vehicle, lane);
    Drive.position[vehicle] = Math.max(Drive.position[vehicle], leastPosition);
    order.add(vehicle);
    Drive.desiredSpeed[vehicle] = speedOn(traffic, vehicle, lane);
    Sideways.target[vehicle] = usualOffset(traffic, vehicle, lane);
    Sideways.busy[vehicle] = 1;
    Sideways.calmUntil[vehicle] = traffic.time + CALM;
    restartWay(traffic, vehicle);
    straddling.mark(vehicle);
  }

  return { consider, markWish };
});

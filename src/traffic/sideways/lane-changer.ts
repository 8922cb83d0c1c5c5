import { Activity } from "../../../components/traffic.ts";
import type { Entity } from "../../ecs/world.ts";
import { NONE } from "../../network/network.ts";
import { canStopWithin } from "../booking/grants.ts";
import { Refusal } from "../booking/refusal.ts";
import { singleTrackIsFree } from "../booking/room.ts";
import { speedOn } from "../booking/timing.ts";
import { Duty } from "../map/gates.ts";
import { Point } from "../map/shapes.ts";
import { axleDistance } from "../map/sweeps.ts";
import type { Track } from "../map/tracks.ts";
import { MarkKind } from "../state/marks.ts";
import type { Traffic } from "../state/traffic.ts";
import { Turns } from "../state/turns.ts";
import { restartWay, tripOf } from "../trips/way.ts";
import { Abreast, Spill } from "./beside.ts";
import { usualOffset } from "./clearance.ts";
import { type Boldness, Gap, PRESSING, RELAXED } from "./gap.ts";
import { foresightOf, mayChangeTo, workOutLaneNeed } from "./lane-need.ts";
import { isBeingPassed } from "./obstacles.ts";

/** From this share of its foresight on, tight gaps will do and others are asked for room. */
const URGENT = 0.55;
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

/** Decides on lane changes and makes them. A vehicle belongs to its new lane at once, and then drifts over. */
export class LaneChanger {
  private readonly gap: Gap;
  private readonly spill: Spill;
  private readonly returning: Turns;
  private readonly there = new Abreast();
  private readonly front = new Point();
  private readonly centre = new Point();
  private readonly axle = new Point();

  constructor(private readonly traffic: Traffic) {
    this.gap = new Gap(traffic);
    this.spill = new Spill(traffic);
    this.returning = new Turns(RETURN_INTERVAL, traffic.step);
  }

  /** True if it changed lanes, or must and is waiting to. */
  consider(vehicle: Entity): boolean {
    const { traffic } = this;
    const { Drive, Request, Sideways, LaneNeed, tracks } = traffic;
    const lane = Drive.track[vehicle];
    Sideways.wish[vehicle] = NONE;
    if (tracks.inner[lane] === NONE && tracks.outer[lane] === NONE) return false;
    if (LaneNeed.lane[vehicle] !== lane) workOutLaneNeed(traffic, vehicle);
    const across = LaneNeed.across[vehicle];
    const changeBy = Request.refusal[vehicle] === Refusal.singleTrack ? 0 : LaneNeed.changeBy[vehicle];
    const remaining = changeBy - Drive.position[vehicle];
    const foresight = foresightOf(traffic, vehicle) * Math.abs(across);
    if (across === 0 || remaining >= foresight) return this.changeByChoice(vehicle);
    return this.changeForRoute(
      vehicle,
      across > 0 ? tracks.inner[lane] : tracks.outer[lane],
      remaining < URGENT * foresight,
    );
  }

  /** Shows a vehicle's wish to those on the lane that it needs. */
  markWish(vehicle: Entity): void {
    const { Sideways, Drive, Body, marks } = this.traffic;
    const { lane, position } = this.there.measure(this.traffic, vehicle, Sideways.wish[vehicle], false);
    const mark = marks.add(lane, MarkKind.wish, vehicle);
    mark.front = position;
    mark.rear = position - Body.length[vehicle];
    mark.speed = Drive.speed[vehicle];
  }

  private changeForRoute(vehicle: Entity, lane: Track, isUrgent: boolean): boolean {
    const { Sideways, Way } = this.traffic;
    const isStuck = Way.closed[vehicle] === 1 && Way.lastLeg[vehicle] === Way.leg[vehicle];
    if (!isStuck && !mayChangeTo(this.traffic, vehicle, lane)) return false;
    if (
      this.hasLeftJunction(vehicle) &&
      this.fitsInto(vehicle, lane, isUrgent ? PRESSING : RELAXED) &&
      this.canStartOver(vehicle, lane, this.there.position)
    ) {
      this.change(vehicle, lane);
      return true;
    }
    if (isUrgent) Sideways.wish[vehicle] = lane;
    return isUrgent;
  }

  /** Only on a lane too short for anything else does it change while its tail is still in the junction behind. */
  private hasLeftJunction(vehicle: Entity): boolean {
    const { Drive, Body, Way } = this.traffic;
    const toHalt = Way.haltAt[vehicle] - Drive.odometer[vehicle];
    const tailLeft = Math.max(Body.length[vehicle], 2) - Drive.position[vehicle];
    return tailLeft <= 0 || toHalt < tailLeft + 5;
  }

  private changeByChoice(vehicle: Entity): boolean {
    const { Drive, Driver, Body, Way, Sideways, LaneNeed, tracks, time } = this.traffic;
    const lane = Drive.track[vehicle];
    const position = Drive.position[vehicle];
    if (position > LaneNeed.innerUntil[vehicle] && position > LaneNeed.outerUntil[vehicle]) return false;
    const isClear =
      position > Body.length[vehicle] && tracks.length[lane] - position > DURATION * Drive.speed[vehicle] + 15;
    if (time < Sideways.calmUntil[vehicle] || !isClear || Way.first[vehicle] !== Way.next[vehicle]) return false;
    const desired = Drive.desiredSpeed[vehicle];
    if (tracks.twin[lane] !== NONE) return this.tryLane(vehicle, tracks.outer[lane], 0.9 * desired, OUTLOOK.overtaking);
    const own = this.ownProspect(vehicle);
    const better = own + Math.max(GAIN.least, GAIN.share * desired);
    if (better < desired && (!Driver.cyclist[vehicle] || Drive.activity[Drive.ahead[vehicle]] === Activity.dwelling)) {
      if (this.tryLane(vehicle, tracks.inner[lane], better, OUTLOOK.overtaking)) return true;
      return this.tryLane(vehicle, tracks.outer[lane], better, OUTLOOK.overtaking);
    }
    if (!this.returning.isDue(this.traffic.turn, vehicle)) return false;
    return this.tryLane(vehicle, tracks.outer[lane], Driver.cyclist[vehicle] ? 0 : 0.97 * desired, OUTLOOK.returning);
  }

  /** The mean speed that it could keep for some seconds behind a leader. */
  private prospect(vehicle: Entity, gap: number, leaderSpeed: number, seconds: number): number {
    const { Driver } = this.traffic;
    return leaderSpeed + Math.max(0, gap - Driver.minGap[vehicle] - leaderSpeed * Driver.tau[vehicle]) / seconds;
  }

  private ownProspect(vehicle: Entity): number {
    const { Drive, Body, Sideways, marks } = this.traffic;
    const position = Drive.position[vehicle];
    let leader = Drive.ahead[vehicle];
    while (leader !== NONE && Sideways.parking[leader]) leader = Drive.ahead[leader];
    let least = Drive.desiredSpeed[vehicle];
    if (leader !== NONE) {
      const gap = Drive.position[leader] - Body.length[leader] - position;
      const speed = Drive.speed[leader] + 2 * Math.max(0, Drive.acceleration[leader]);
      least = Math.min(least, this.prospect(vehicle, gap, speed, OUTLOOK.overtaking));
    }
    for (let mark = marks.firstOn(Drive.track[vehicle]); mark; mark = mark.next) {
      const isAhead = mark.kind === MarkKind.mover && mark.rear > position && Math.abs(mark.low + mark.high) < 3;
      if (isAhead)
        least = Math.min(least, this.prospect(vehicle, mark.rear - position, mark.speed, OUTLOOK.overtaking));
    }
    return least;
  }

  private tryLane(vehicle: Entity, lane: Track, wantedSpeed: number, seconds: number): boolean {
    const { traffic, gap } = this;
    const { Drive, LaneNeed, tracks } = traffic;
    const until =
      lane === tracks.outer[Drive.track[vehicle]] ? LaneNeed.outerUntil[vehicle] : LaneNeed.innerUntil[vehicle];
    if (lane === NONE || Drive.position[vehicle] > until) return false;
    if (speedOn(traffic, vehicle, lane) < wantedSpeed) return false;
    if (!this.fitsInto(vehicle, lane, RELAXED)) return false;
    if (this.prospect(vehicle, gap.leaderGap, gap.leaderSpeed, seconds) < wantedSpeed) return false;
    if (!this.canStartOver(vehicle, lane, this.there.position)) return false;
    this.change(vehicle, lane);
    return true;
  }

  /** It needs the whole width from where it is to the other lane's centre, and some room beyond for a rider. */
  private fitsInto(vehicle: Entity, lane: Track, boldness: Boldness): boolean {
    if (isBeingPassed(this.traffic, vehicle)) return false;
    const { position, centre } = this.there.measure(this.traffic, vehicle, lane, false);
    const gap = this.gap.for(vehicle, 0);
    gap.low = Math.min(gap.low - BERTH, centre);
    gap.high = Math.max(gap.high + BERTH, centre);
    return gap.survey(lane, position, boldness).fits;
  }

  /** A change drops the vehicle's bookings, so it must be able to stop for all that it then has to ask for. */
  private canStartOver(vehicle: Entity, lane: Track, position: number): boolean {
    const { traffic } = this;
    const { Way, TripLog, tracks, gates, passages } = traffic;
    const toEnd = tracks.length[lane] - position;
    const { plan } = tripOf(traffic, vehicle);
    if (!singleTrackIsFree(traffic, plan, Way.leg[vehicle], lane, position, TripLog.standing[vehicle])) return false;
    const isMoving = traffic.Drive.speed[vehicle] > 0;
    if (isMoving && plan.costOfStaying(Way.leg[vehicle], lane) === Infinity)
      return canStopWithin(traffic, vehicle, toEnd);
    for (const link of tracks.exits[lane]) {
      const isFree = gates.duty[link] === Duty.none;
      const room = toEnd + (isFree ? tracks.length[link] + tracks.length[tracks.to[link]] - 3 : gates.holdAt[link]);
      const isOnRoute = plan.costOfLink(Way.leg[vehicle], link) < Infinity;
      if (isOnRoute && isMoving && !canStopWithin(traffic, vehicle, room)) return false;
    }
    const next = Way.next[vehicle];
    return next === NONE || passages.of.ticket[next] === 0 || canStopWithin(traffic, vehicle, toEnd);
  }

  /** The direction from the rear axle to the front on a lane's centre line, left in `axle` as a unit vector. */
  private aim(lane: Track, along: number, base: number): void {
    const { centre, axle } = this;
    const { shapes } = this.traffic.tracks;
    shapes.locate(lane, along, centre);
    shapes.locate(lane, along - base, axle);
    const length = Math.sqrt((centre.x - axle.x) * (centre.x - axle.x) + (centre.y - axle.y) * (centre.y - axle.y));
    axle.x = (centre.x - axle.x) / length;
    axle.y = (centre.y - axle.y) / length;
  }

  /** Restates its position and offset for another lane, so that its pose stays where it is. */
  private restate(vehicle: Entity, lane: Track): void {
    const { Drive, Body, Sideways, tracks } = this.traffic;
    const { front, centre, axle } = this;
    const own = Drive.track[vehicle];
    const base = axleDistance(Body.length[vehicle]);
    const left = Sideways.offset[vehicle] * tracks.inward;
    this.aim(own, Drive.position[vehicle] * tracks.scale[own], base);
    front.x = centre.x - axle.y * left;
    front.y = centre.y + axle.x * left;
    const guess = this.there.position * tracks.scale[lane];
    let along = guess;
    for (let round = 0; round < 3; round++) {
      this.aim(lane, along, base);
      along += (front.x - centre.x) * axle.x + (front.y - centre.y) * axle.y;
    }
    const offset = ((front.y - centre.y) * axle.x - (front.x - centre.x) * axle.y) * tracks.inward;
    Sideways.tail[vehicle] += offset - Sideways.offset[vehicle];
    Sideways.offset[vehicle] = offset;
    Drive.position[vehicle] = Math.min(along / tracks.scale[lane], tracks.length[lane]);
    Drive.track[vehicle] = lane;
  }

  private change(vehicle: Entity, lane: Track): void {
    const { traffic } = this;
    const { Drive, Sideways, order } = traffic;
    order.remove(vehicle);
    this.restate(vehicle, lane);
    order.add(vehicle);
    Drive.desiredSpeed[vehicle] = speedOn(traffic, vehicle, lane);
    Sideways.target[vehicle] = usualOffset(traffic, vehicle, lane);
    Sideways.busy[vehicle] = 1;
    Sideways.calmUntil[vehicle] = traffic.time + CALM;
    restartWay(traffic, vehicle);
    this.spill.mark(vehicle);
  }
}

import { Activity, Heed, Rank } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { clamp, norm } from "../../../base/geometry/scalar.ts";
import { NONE } from "../../../model/network/network.ts";
import { removeRoadUser } from "../../world/road-users.ts";
import { speedOn } from "../booking/timing.ts";
import { Point } from "../map/shapes.ts";
import { direct } from "../orders/orders.ts";
import { itineraryOf } from "../position/way.ts";
import { tracksAhead } from "../position/way-ahead.ts";
import { NO_ORDERS, type OrderValues } from "../state/policy.ts";
import type { Reservation } from "../state/reservations.ts";
import { definePart } from "../state/traffic.ts";
import { type Traveller, type Verdict, verdictOn } from "./verdict.ts";

type Advice = Pick<OrderValues, "holdAt" | "pace" | "rank" | "ignores">;

const NO_ADVICE: Advice = { holdAt: NO_ORDERS.holdAt, pace: NO_ORDERS.pace, rank: Rank.ordinary, ignores: 0 };
/** Metres of its way that are looked at, and between two vehicles of which the first sets the pace of both. */
export const FORESIGHT = 700;
const PLATOON_GAP = 70;
/** m/s² within which a vehicle is stopped. One that would have to brake harder is sent through instead. */
export const GENTLE_BRAKING = 2.8;
/** One that would come early slows to this share of its speed at the least, by so many m/s below its present one. */
const DAWDLING = { share: 0.4, below: 0.6 };
/** One that has to get away drives this much faster than it needs to, up to a share of the limit or a cyclist's m/s. */
const HURRY = { margin: 1.15, speeding: 1.25, cycling: 9.5, overtaking: 2.5 };
/** Seconds before a stretch is needed from which those near it stop overtaking, and those on it go first. */
const IMMINENT = 15;
/** Metres. */
const NEAR = 150;

/** Keeps ordinary traffic off reserved roads: whoever would not be through in time comes later, and whoever is on them leaves. */
export const marshalOf = definePart((traffic) => {
  const { world, tracks, reservations, Body, Driver, Drive, Policy, Sideways } = traffic;
  const { serial } = world.components.RoadUser;
  /** The serials of those under advice. */
  let advised = new Set<number>();
  const place = new Point();

  /** The speed of the slowest that it is bound to catch up with. */
  function platoonSpeed(vehicle: Entity): number {
    let least = Number.POSITIVE_INFINITY;
    let follower = vehicle;
    for (let other = Drive.ahead[vehicle]; other !== NONE; other = Drive.ahead[other]) {
      if (Drive.position[other] - Drive.position[follower] > PLATOON_GAP) break;
      if (Sideways.parking[other]) continue;
      least = Math.min(
        least,
        Drive.activity[other] === Activity.dwelling ? 1 : Math.max(2, Drive.speed[other] + 2),
        Drive.desiredSpeed[other],
      );
      follower = other;
    }
    return least;
  }

  function travellerOf(vehicle: Entity): Traveller {
    const most = platoonSpeed(vehicle);
    return {
      tracks: tracksAhead(traffic, vehicle, FORESIGHT),
      position: Drive.position[vehicle],
      length: Body.length[vehicle],
      speed: Drive.speed[vehicle],
      accel: Driver.accel[vehicle],
      isCyclist: Driver.cyclist[vehicle] === 1,
      speedOn: (track) => Math.min(most, speedOn(traffic, vehicle, track)),
    };
  }

  function canWait(vehicle: Entity, { enter, hold }: Verdict): boolean {
    if (enter <= 0) return false;
    const wasHeld = traffic.distanceToHold(vehicle) < hold + 1;
    return wasHeld || Drive.speed[vehicle] ** 2 <= 2 * GENTLE_BRAKING * hold;
  }

  function hold(vehicle: Entity, advice: Advice, verdict: Verdict, { freeIn }: Reservation): void {
    const { enter, hold, first } = verdict;
    if (enter < NEAR) advice.ignores = Heed.slowerTraffic;
    // A line that comes nearer does not take one who waits before it by surprise.
    const distance = Math.max(
      hold,
      Math.min(traffic.distanceToHold(vehicle), Drive.speed[vehicle] ** 2 / (2 * GENTLE_BRAKING)),
    );
    advice.holdAt = Math.min(advice.holdAt, Drive.odometer[vehicle] + distance);
    if (first.head || first.isBehindRider) return;
    const desired = Drive.desiredSpeed[vehicle];
    const pace = Math.max(hold / freeIn, DAWDLING.share * desired, Drive.speed[vehicle] - DAWDLING.below);
    if (pace < desired && !(advice.pace > 0)) advice.pace = pace;
  }

  function hurry(vehicle: Entity, advice: Advice, verdict: Verdict, reservation: Reservation): void {
    const { neededIn, hasRiderToPass, first } = verdict;
    if (neededIn < IMMINENT || verdict.isLate) advice.rank = Rank.clearing;
    const limit = HURRY.speeding * tracks.speed[Drive.track[vehicle]];
    const most = Driver.cyclist[vehicle] ? Math.min(HURRY.cycling, limit) : limit;
    const needed = hasRiderToPass ? reservation.riderSpeed + HURRY.overtaking : HURRY.margin * verdict.pace;
    const pace = clamp(needed, 0, most);
    const isOnLane = Drive.track[vehicle] < tracks.laneCount || Driver.cyclist[vehicle] === 1;
    if (isOnLane && pace > Drive.desiredSpeed[vehicle] && !(advice.pace > pace)) advice.pace = pace;
    if (!first.isOwn && neededIn < IMMINENT) advice.ignores = Heed.slowerTraffic;
  }

  function adviceFor(vehicle: Entity, concerned: Reservation[], queued: Map<Reservation, number>): Advice {
    const traveller = travellerOf(vehicle);
    const advice = { ...NO_ADVICE };
    // It is never made to wait on a road that is needed sooner.
    let mustReach = 0;
    for (const reservation of concerned) {
      const verdict = verdictOn(traffic, traveller, reservation);
      if (!verdict) continue;
      const mayWait = verdict.hold >= mustReach - 0.5 && canWait(vehicle, verdict);
      if (mayWait && verdict.isLate) hold(vehicle, advice, verdict, reservation);
      else if (mayWait && verdict.enter < NEAR && verdict.neededIn < IMMINENT && !verdict.first.isOwn)
        advice.ignores = Heed.slowerTraffic;
      if (mayWait) continue;
      hurry(vehicle, advice, verdict, reservation);
      mustReach = Math.max(mustReach, verdict.exit);
      reservation.isOccupied ||= verdict.enter <= 0 && !verdict.first.isOwn;
      if (verdict.hasRiderToPass) queued.set(reservation, (queued.get(reservation) ?? 0) + 1);
    }
    return advice;
  }

  function concerning(vehicle: Entity): Reservation[] {
    const isLeftAlone = itineraryOf(traffic, vehicle).departure.isScripted || Policy.rank[vehicle] === Rank.staged;
    if (isLeftAlone || Sideways.parking[vehicle]) return [];
    const track = Drive.track[vehicle];
    tracks.shapes.locate(track, Drive.position[vehicle] * tracks.scale[track], place);
    return reservations.all.filter(({ place: { x, y }, range }) => norm(x - place.x, y - place.y) < range);
  }

  /** Whoever is in front of one who hurries has to as well. */
  function urgeLeaders(advices: Map<Entity, Advice>): void {
    for (const [vehicle, { rank, pace }] of advices) {
      const leader = Drive.heldBy[vehicle];
      if (rank !== Rank.clearing || leader === NONE || Drive.activity[leader] !== Activity.driving) continue;
      const own = advices.get(leader) ?? { ...NO_ADVICE };
      if (own.holdAt < Number.POSITIVE_INFINITY || concerning(leader).length === 0) continue;
      const wanted = Math.min(pace || Drive.desiredSpeed[vehicle], Driver.cyclist[leader] ? HURRY.cycling : Infinity);
      if (wanted > Drive.desiredSpeed[leader] && !(own.pace > wanted) && Driver.cyclist[leader]) own.pace = wanted;
      advices.set(leader, { ...own, rank });
    }
  }

  function marshalAll(): void {
    if (reservations.all.length === 0 && advised.size === 0) return;
    const advices = new Map<Entity, Advice>();
    const queued = new Map<Reservation, number>();
    for (const reservation of reservations.all) reservation.isOccupied = false;
    for (let vehicle = traffic.first; vehicle < traffic.end; vehicle++) {
      if (Drive.activity[vehicle] === Activity.none) continue;
      const concerned = concerning(vehicle);
      if (concerned.length > 0) advices.set(vehicle, adviceFor(vehicle, concerned, queued));
      else if (advised.has(serial[vehicle]) && Policy.rank[vehicle] !== Rank.staged) advices.set(vehicle, NO_ADVICE);
    }
    urgeLeaders(advices);
    const before = advised;
    advised = new Set();
    for (const [vehicle, advice] of advices) {
      const isAdvised = advice.holdAt < Infinity || advice.pace > 0 || advice.rank > 0 || advice.ignores > 0;
      if (isAdvised) advised.add(serial[vehicle]);
      if (isAdvised || before.has(serial[vehicle])) direct(world, vehicle, advice);
    }
    for (const reservation of reservations.all) reservation.queued = queued.get(reservation) ?? 0;
  }

  /** Takes off those who would not have been let onto the road where they are. For a start at which it is full already. */
  function clearAtOnce(): void {
    for (let vehicle = traffic.first; vehicle < traffic.end; vehicle++) {
      if (Drive.activity[vehicle] === Activity.none) continue;
      const isInTheWay = (reservation: Reservation): boolean => {
        const verdict = verdictOn(traffic, travellerOf(vehicle), reservation);
        return verdict !== undefined && (verdict.isLate || verdict.hasRiderToPass) && !canWait(vehicle, verdict);
      };
      if (concerning(vehicle).some(isInTheWay)) removeRoadUser(world, vehicle);
    }
  }

  return { marshalAll, clearAtOnce };
});

import { Activity, Heed, Pass } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { clamp } from "../../../base/geometry/scalar.ts";
import { NONE } from "../../../model/network/network.ts";
import { KERB_GAP } from "../map/sweeps.ts";
import { highSide, isNarrow, LEAST_SIDE_GAP, lowSide } from "../position/clearance.ts";
import { usualOffset } from "../position/line.ts";
import { freeFrom, isOnSublanes, usableHalf } from "../position/sublanes.ts";
import { definePart } from "../state/traffic.ts";
import { isBeingPassed, LONGEST } from "./obstacles.ts";

/** m/s at which one filters, at most. SUMO's cyclists do not slow down for it. */
const FILTERING_SPEED = { usual: 3.5, onSublanes: 6.5 };
/** On sublanes one goes by whoever is slower by these m/s, until they are these seconds from the corner. */
const SLOWER = { by: 1.5, seconds: 3 };
/** A vehicle counts as queueing below this speed in m/s, unless it gains more than these m/s². */
const QUEUEING = { speed: 2, acceleration: 0.3 };
/** Metres from the lane's end within which nobody draws level with a vehicle, at the least: it would cut the corner. */
const CORNER = 3;
/** Metres ahead in which a queue is noticed, plus so many seconds. */
const NOTICE = { metres: 8, seconds: 2.5 };
/** Metres beyond the least gap that it takes to squeeze by. */
const SPARE = 0.03;
/** Metres between bumpers, and seconds of headway, at which two are in file again. */
const IN_FILE = { metres: 0.3, seconds: 0.3 };

/**
 * Takes narrow vehicles along the edge of their lane, past those who queue on it. They keep their place in the lane's
 * order: once the queue moves, whoever has their front ahead goes first, so that all enter the junction in file.
 */
export const filteringOf = definePart((traffic) => {
  const { Policy, Body, Driver, Drive, Way, Sideways, LaneNeed, Manner, tracks, bikeBoxes, following } = traffic;

  /** Cyclists do before a bike box, and all that is narrow on sublanes. Nobody does who has to stop or to leave the lane. */
  function mayFilter(vehicle: Entity): boolean {
    const lane = Drive.track[vehicle];
    const isAllowed = isOnSublanes(traffic, vehicle) || (bikeBoxes[lane] && Driver.cyclist[vehicle]);
    if (!isAllowed || !isNarrow(traffic, vehicle) || !(Policy.heeds[vehicle] & Heed.slowerTraffic)) return false;
    const toHalt = Math.min(Way.haltAt[vehicle] - Drive.odometer[vehicle], traffic.distanceToHold(vehicle));
    const staysOnLane = LaneNeed.lane[vehicle] !== lane || LaneNeed.across[vehicle] === 0;
    return staysOnLane && toHalt > tracks.length[lane] - Drive.position[vehicle] + 1;
  }

  function speedOf(vehicle: Entity): number {
    return isOnSublanes(traffic, vehicle) ? FILTERING_SPEED.onSublanes : FILTERING_SPEED.usual;
  }

  /** Whether another is one to filter past. */
  function isQueueing(vehicle: Entity, other: Entity): boolean {
    if (isNarrow(traffic, other) || Sideways.aside[other] || Sideways.wish[other] !== NONE) return false;
    const toCorner =
      tracks.length[Drive.track[other]] - Drive.position[other] - Math.max(CORNER, Body.length[other] / 2);
    const speed = Drive.speed[other];
    const isStanding = speed < QUEUEING.speed && Drive.acceleration[other] < QUEUEING.acceleration;
    if (!isOnSublanes(traffic, vehicle))
      return isStanding && toCorner > 0 && Drive.activity[other] === Activity.driving;
    const isSlower = speed < Math.min(speedOf(vehicle), Drive.desiredSpeed[vehicle]) - SLOWER.by;
    return isStanding ? toCorner > 0 : isSlower && toCorner > SLOWER.seconds * Math.max(speed, Drive.speed[vehicle]);
  }

  /** Whether one who filters rides on past another, who is clear of its path. */
  function goesBy(vehicle: Entity, other: Entity): boolean {
    return Sideways.pass[vehicle] === Pass.filtering && isQueueing(vehicle, other) && mayFilter(vehicle);
  }

  function gapTo(vehicle: Entity, leader: Entity): number {
    return Drive.position[leader] - Body.length[leader] - Drive.position[vehicle];
  }

  /** The nearest wide vehicle ahead, if it is near and queues. */
  function queueAhead(vehicle: Entity): Entity {
    let other = Drive.ahead[vehicle];
    while (other !== NONE && (isNarrow(traffic, other) || Sideways.parking[other])) other = Drive.ahead[other];
    if (other === NONE || !isQueueing(vehicle, other)) return NONE;
    return gapTo(vehicle, other) < NOTICE.metres + NOTICE.seconds * Drive.speed[vehicle] ? other : NONE;
  }

  /** The offset at which it gets by another on one side: -1 is the kerb's. NaN without room. */
  function lineBeside(vehicle: Entity, other: Entity, side: number): number {
    const edge = usableHalf(traffic, Drive.track[vehicle], side);
    const flank = side < 0 ? lowSide(traffic, other) : highSide(traffic, other);
    const spare = edge - side * flank - Body.width[vehicle] - LEAST_SIDE_GAP - SPARE;
    if (spare < 0 || edge - side * freeFrom(traffic, vehicle, flank, side) < Body.width[vehicle]) return Number.NaN;
    const wanted = Math.max(0, Manner.clearance[vehicle] - LEAST_SIDE_GAP);
    return side * (edge - Body.width[vehicle] / 2 - clamp((spare - wanted) / 2, 0, KERB_GAP));
  }

  function claimRoom(vehicle: Entity): void {
    Sideways.passEnd[vehicle] = Drive.position[vehicle] + LONGEST;
  }

  /** Begins to filter if it may and there is room. */
  function consider(vehicle: Entity): boolean {
    const other = mayFilter(vehicle) ? queueAhead(vehicle) : NONE;
    if (other === NONE || isBeingPassed(traffic, vehicle, Pass.underWay)) return false;
    let line = lineBeside(vehicle, other, -1);
    if (Number.isNaN(line) && isOnSublanes(traffic, vehicle)) line = lineBeside(vehicle, other, 1);
    if (Number.isNaN(line)) return false;
    Sideways.pass[vehicle] = Pass.filtering;
    Sideways.target[vehicle] = line;
    Sideways.aside[vehicle] = 1;
    Sideways.busy[vehicle] = 1;
    claimRoom(vehicle);
    return true;
  }

  function canFollow(follower: Entity, leader: Entity): boolean {
    const free = gapTo(follower, leader) - IN_FILE.metres;
    const safe = following.safeSpeed(free, Drive.speed[leader], Driver.decel[follower], IN_FILE.seconds);
    return (
      Sideways.parking[follower] === 1 || Sideways.parking[leader] === 1 || (free >= 0 && safe >= Drive.speed[follower])
    );
  }

  /** Whether there is room for it in the file, between the nearest wide vehicles. */
  function fitsInFile(vehicle: Entity): boolean {
    for (let other = Drive.ahead[vehicle]; other !== NONE; other = Drive.ahead[other]) {
      if (isNarrow(traffic, other)) continue;
      if (!canFollow(vehicle, other)) return false;
      if (!Sideways.parking[other]) break;
    }
    let other = Drive.behind[vehicle];
    while (other !== NONE && (isNarrow(traffic, other) || Sideways.parking[other])) other = Drive.behind[other];
    return other === NONE || canFollow(other, vehicle);
  }

  /** Filters on, or ends it once there is nobody to pass and nobody alongside. */
  function proceed(vehicle: Entity): void {
    const track = Drive.track[vehicle];
    const side = Math.sign(Sideways.target[vehicle]);
    const other = track < tracks.laneCount && mayFilter(vehicle) ? queueAhead(vehicle) : NONE;
    const line = other === NONE ? Number.NaN : lineBeside(vehicle, other, side);
    claimRoom(vehicle);
    if (side * line > side * Sideways.target[vehicle]) Sideways.target[vehicle] = line;
    if (!Number.isNaN(line) || !fitsInFile(vehicle)) return;
    Sideways.pass[vehicle] = Pass.none;
    Sideways.passEnd[vehicle] = 0;
    Sideways.aside[vehicle] = 0;
    Sideways.target[vehicle] = usualOffset(traffic, vehicle, track);
  }

  return { consider, proceed, goesBy, speedOf };
});

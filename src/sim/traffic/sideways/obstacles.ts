import { Activity } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { highSide, isNarrow, LEAST_SIDE_GAP, lowSide, sideGap, usualOffset } from "../position/clearance.ts";
import { type Mark, MarkKind } from "../state/marks.ts";
import type { Traffic } from "../state/traffic.ts";

/** Something on a vehicle's lane that it cannot get by without moving over. */
export interface Obstacle {
  rear: number;
  front: number;
  speed: number;
  /** The offset at which the vehicle's kerb side passes it. */
  passAt: number;
  isPassable: boolean;
}

/** Metres left beside a vehicle that stands, and beside a cyclist by another. */
const BERTH = { vehicle: 0.6, cyclist: 0.3 };
/** Metres added to the clearance, so that a rider's wobble does not end the pass. */
const SPARE = 0.1;
/** m/s by which something must be slower than a driver likes to be worth passing: for cars, and for cyclists. */
const WORTH = { car: 2, cyclist: 0.6 };
/** Seconds that a stop must still last to be worth passing. */
const LONG_STOP = 6;
/** Metres ahead that are looked at. */
const RANGE = 250;
/** Metres behind that are looked at for someone who passes. */
const PASSING_RANGE = 60;

/** Metres by which its rear must be past an obstacle before it pulls back in. */
export function returnGap(obstacleSpeed: number): number {
  return 1 + 0.5 * obstacleSpeed;
}

/** Whether the body of a free mover is within the lane, rather than only near it. */
export function isOnTrack({ tracks }: Traffic, mark: Mark): boolean {
  const half = tracks.width[mark.track] / 2 - 0.1;
  return mark.high > -half && mark.low < half;
}

/** Whether a vehicle stands or rides slowly of its own accord, as opposed to being held up like everyone else. */
export function isSlowByChoice(traffic: Traffic, other: Entity): boolean {
  const { Drive, Sideways, time } = traffic;
  if (Drive.activity[other] === Activity.dwelling) return traffic.Trip.leaveAt[other] > time + LONG_STOP;
  if (traffic.orderedSpeed(other) === 0) return true;
  return isNarrow(traffic, other) && !Sideways.aside[other] && Drive.speed[other] > 0.7 * Drive.desiredSpeed[other];
}

/** Whether someone behind has pulled out to go by, and so has a claim to the room beside the vehicle. */
export function isBeingPassed({ Drive, Sideways }: Traffic, vehicle: Entity): boolean {
  for (let other = Drive.behind[vehicle]; other !== NONE; other = Drive.behind[other]) {
    if (Sideways.passEnd[other] > Drive.position[vehicle] && Sideways.pass[other] && Drive.speed[other] > 0)
      return true;
    if (Drive.position[vehicle] - Drive.position[other] > PASSING_RANGE) break;
  }
  return false;
}

export function isWorthPassing({ Drive, Driver }: Traffic, vehicle: Entity, speed: number): boolean {
  return speed < Drive.desiredSpeed[vehicle] - (Driver.cyclist[vehicle] ? WORTH.cyclist : WORTH.car);
}

/** The obstacles from its rear on, nearest first. */
export function obstaclesOf(traffic: Traffic, vehicle: Entity): Obstacle[] {
  const { Drive, Driver, Body, Sideways, tracks, order, marks, world } = traffic;
  const lane = Drive.track[vehicle];
  const position = Drive.position[vehicle];
  const usual = usualOffset(traffic, vehicle, lane);
  const half = Body.width[vehicle] / 2;
  const isOut = Sideways.pass[vehicle] !== 0;
  const found: Obstacle[] = [];
  const add = (
    other: Entity,
    where: Pick<Mark, "rear" | "front" | "low" | "high" | "speed">,
    isSlow: boolean,
  ): void => {
    const { rear, front, low, high, speed } = where;
    const gap = Sideways.parking[other] && Drive.activity[other] ? LEAST_SIDE_GAP : sideGap(traffic, vehicle, other);
    const isBehind = front + (isOut ? Body.length[vehicle] + returnGap(speed) : 0) < position;
    if (isBehind || rear > position + RANGE || low - gap > usual + half || high + gap < usual - half) return;
    const berth = Math.max(gap + SPARE, Driver.cyclist[vehicle] ? BERTH.cyclist : BERTH.vehicle);
    found.push({
      rear,
      front,
      speed,
      passAt: high + berth,
      isPassable: isSlow && isWorthPassing(traffic, vehicle, speed),
    });
  };
  for (let other = order.last[lane]; other !== NONE; other = Drive.ahead[other]) {
    const [front, speed] = [Drive.position[other], Drive.speed[other]];
    // Those who follow it are no reason to stay out.
    if (other === vehicle || (front < position - Body.length[vehicle] && !isSlowByChoice(traffic, other))) continue;
    const where = {
      rear: front - Body.length[other],
      front,
      speed,
      low: lowSide(traffic, other),
      high: highSide(traffic, other),
    };
    add(other, where, isSlowByChoice(traffic, other) && tracks.twin[lane] === NONE);
  }
  for (let mark = marks.firstOn(lane); mark; mark = mark.next) {
    if (mark.kind === MarkKind.wish || mark.owner === vehicle || !isOnTrack(traffic, mark)) continue;
    if (mark.kind >= MarkKind.mover && !traffic.heedsMover(vehicle, mark.owner)) continue;
    const goesMyWay = Math.abs(world.components.Motion.speed[mark.owner] - mark.speed) < 0.5;
    const isSlow =
      mark.kind === MarkKind.mover ? goesMyWay : mark.kind === MarkKind.vehicle && isSlowByChoice(traffic, mark.owner);
    add(mark.owner, mark, isSlow);
  }
  return found.sort((a, b) => a.rear - b.rear);
}

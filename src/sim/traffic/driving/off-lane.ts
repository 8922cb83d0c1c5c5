import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { COMFORT } from "../following/kinematics.ts";
import type { Track } from "../map/tracks.ts";
import { blocksPath, highSide, isNarrow, LEAST_SIDE_GAP, lowSide, sideGap } from "../position/clearance.ts";
import { progressOf, rearOf } from "../position/way.ts";
import { Abreast, straddlingOf } from "../sideways/beside.ts";
import { bikeBoxOf } from "../sideways/bike-box.ts";
import { filteringOf } from "../sideways/filtering.ts";
import { isOnTrack, isSlowByChoice } from "../sideways/obstacles.ts";
import { type Mark, MarkKind } from "../state/marks.ts";
import { definePart } from "../state/traffic.ts";
import { accelerationLimitsOf } from "./acceleration-limits.ts";
import { BUMPER_GAP, leadersOf } from "./leaders.ts";

/** How hard a free mover is taken to be able to brake, in m/s². */
const MOVER_DECEL = 6;
/** Metres that a vehicle stays short of where a free mover will cross. */
const CROSSING_SPARE = 1;
/** m/s from which a free mover is expected to ride on out of the way. */
const MOVING = 2;
/** m/s² that a driver gives up to fall in behind a gap's leader. */
const LINING_UP = 1.2;
/** Metres ahead that are looked at on a lane into which the vehicle only reaches. */
const STRADDLING_RANGE = 120;
/** Metres into a junction up to which a tail is still beside the next lane. */
const TAIL_BESIDE = 2;

/** What a driver heeds beyond the file of their own lane: marks on it, and the lanes that they reach into or want. */
export const offLaneOf = definePart((traffic) => {
  const { following, Body, Motion, Driver, Drive, Way, Sideways, tracks, order, passages, marks, sweptMovers } =
    traffic;
  const { minGapBehind, followVehicle } = leadersOf(traffic);
  const limits = accelerationLimitsOf(traffic);
  const there = new Abreast();
  const straddling = straddlingOf(traffic);
  const filtering = filteringOf(traffic);
  const { drawsLevel } = bikeBoxOf(traffic);

  /** The track starts `origin` metres from the front, and its centre line is `shift` metres off the vehicle's own. */
  function heedMarks(vehicle: Entity, track: Track, origin: number, shift = 0): void {
    for (let mark = marks.firstOn(track); mark; mark = mark.next) {
      if (mark.owner === vehicle || origin + mark.front <= 0) continue;
      const gap = origin + mark.rear;
      if (mark.kind === MarkKind.vehicle || mark.kind === MarkKind.overtaking) heedBody(vehicle, mark, gap, shift);
      else if (!traffic.heedsMover(vehicle, mark.owner)) continue;
      else if (mark.kind === MarkKind.mover) heedBody(vehicle, mark, gap, shift);
      else if (mark.kind === MarkKind.forecast) heedForecast(vehicle, mark, gap);
      else if (shift === 0) heedWish(vehicle, mark, gap);
    }
  }

  function heedSweep(vehicle: Entity): void {
    const swept = sweptMovers.get(vehicle);
    if (!swept) return;
    const speed = Motion.speed[swept.mover];
    if (speed < MOVING) limits.stopBefore(swept.distance, CROSSING_SPARE, swept.mover);
    else limits.easeBehind(swept.distance, speed, Driver.decel[vehicle], swept.mover);
  }

  function heedStraddledLanes(vehicle: Entity): void {
    const count = straddling.find(vehicle);
    for (let at = 0; at < count; at++) {
      const beside = straddling.lanes[at];
      if (beside.against) {
        heedOncoming(beside);
      } else {
        heedNeighbours(vehicle, beside);
        if (passages.leaving[beside.lane] > 0) heedTailsBeside(vehicle, beside);
        if (marks.most[beside.lane]) heedMarks(vehicle, beside.lane, -beside.position, -beside.centre);
      }
    }
  }

  /** Falls in behind the vehicle beside it on the lane that it needs, unless it is passing that one anyway. */
  function lineUp(vehicle: Entity): void {
    const { lane, position } = there.measure(traffic, vehicle, Sideways.wish[vehicle], false);
    // Of two who are exactly level, the one on the kerb side falls back.
    const tieBreak = lane === tracks.inner[Drive.track[vehicle]] ? -1e-6 : 1e-6;
    const leader = order.after(lane, order.upTo(lane, position + tieBreak));
    if (leader === NONE) return;
    const speed = Drive.speed[leader];
    const isSwap = Sideways.wish[leader] === Drive.track[vehicle] || (Way.haltAt[leader] < Infinity && speed > 0);
    if (!isSwap && (speed < 2 || speed < Drive.speed[vehicle] - 4)) return;
    const gap = Drive.position[leader] - Body.length[leader] - position - Driver.minGap[vehicle];
    limits.easeBehind(gap, speed, isSwap ? 2 * LINING_UP : LINING_UP, leader);
  }

  /** One whose pass has failed does not draw level with a further vehicle, nor anyone from behind with it. */
  function keepRoomToReturn(vehicle: Entity, other: Entity, gap: number): void {
    if (gap < 0 || Sideways.parking[other] || isSlowByChoice(traffic, other)) return;
    limits.easeBehind(gap - Driver.minGap[vehicle], Drive.speed[other], Driver.decel[vehicle], other);
  }

  /** Where one of two filters. Side by side, the one behind rides on past a queue, and otherwise drops back. */
  function heedFiltering(vehicle: Entity, other: Entity, gap: number): void {
    const isClear = !blocksPath(traffic, vehicle, lowSide(traffic, other), highSide(traffic, other), LEAST_SIDE_GAP);
    if (!isClear || Drive.track[vehicle] !== Drive.track[other]) followVehicle(vehicle, other, gap);
    else if (filtering.goesBy(vehicle, other) || drawsLevel(vehicle, other))
      limits.slowTo(gap, filtering.speedOf(vehicle));
    else limits.easeBehind(gap - Driver.minGap[vehicle], Drive.speed[other], Driver.decel[vehicle], other);
  }

  function heedBody(vehicle: Entity, mark: Mark, gap: number, shift: number): void {
    const isMover = mark.kind === MarkKind.mover;
    const isOwed = isMover && gap > 0 && isOnTrack(traffic, mark);
    const side = isOwed ? sideGap(traffic, vehicle, mark.owner) : LEAST_SIDE_GAP;
    if (!blocksPath(traffic, vehicle, mark.low + shift, mark.high + shift, side)) return;
    const minGap = isMover ? Driver.minGap[vehicle] : minGapBehind(vehicle, mark.owner);
    const decel = isMover ? MOVER_DECEL : Driver.decel[mark.owner];
    const touches = !isOwed || blocksPath(traffic, vehicle, mark.low + shift, mark.high + shift, LEAST_SIDE_GAP);
    if (touches) limits.follow(gap - minGap, Math.max(0, minGap - BUMPER_GAP), mark.speed, 0, decel, mark.owner);
    else limits.easeBehind(gap - minGap, mark.speed, Driver.decel[vehicle], mark.owner);
  }

  function heedForecast(vehicle: Entity, mark: Mark, gap: number): void {
    const { speed } = limits;
    const isThroughFirst = speed * (mark.due - 1) > gap + mark.front - mark.rear + Body.length[vehicle];
    if (isThroughFirst || speed * speed > 2 * Driver.emergencyDecel[vehicle] * gap) return;
    if (!isFollowedBy(vehicle, mark.owner)) limits.stopBefore(gap, CROSSING_SPARE, mark.owner);
  }

  /** One who rides right behind the vehicle is not about to cross its path. */
  function isFollowedBy(vehicle: Entity, mover: Entity): boolean {
    const track = Drive.track[vehicle];
    const lane = track < tracks.laneCount ? track : tracks.from[track];
    const rear = Drive.position[vehicle] + (lane === track ? 0 : tracks.length[lane]) - Body.length[vehicle];
    for (let mark = marks.firstOn(lane); mark; mark = mark.next) {
      if (mark.owner !== mover || mark.kind !== MarkKind.mover || mark.front > rear + 1) continue;
      if (blocksPath(traffic, vehicle, mark.low, mark.high, 0)) return true;
    }
    return false;
  }

  function heedWish(vehicle: Entity, mark: Mark, gap: number): void {
    const comfort = COMFORT * Driver.decel[vehicle];
    if (gap < 0.6 || following.safeSpeed(gap, mark.speed, comfort, 0.2) < limits.speed) return;
    limits.easeBehind(gap - Driver.minGap[vehicle], mark.speed, comfort, mark.owner);
  }

  function heedNeighbours(vehicle: Entity, { lane, position, low, high }: Abreast): void {
    for (let other = order.after(lane, order.upTo(lane, position)); other !== NONE; other = Drive.ahead[other]) {
      const gap = Drive.position[other] - Body.length[other] - position;
      if (gap > STRADDLING_RANGE) return;
      const apart = Math.max(lowSide(traffic, other) - high, low - highSide(traffic, other));
      if (apart < LEAST_SIDE_GAP) {
        followVehicle(vehicle, other, gap);
        if (!Sideways.aside[other]) return;
      } else if (
        gap > 0 &&
        isNarrow(traffic, other) &&
        !Sideways.parking[other] &&
        apart < sideGap(traffic, vehicle, other)
      ) {
        limits.easeBehind(gap, Drive.speed[other], COMFORT * Driver.decel[vehicle], other);
      }
    }
  }

  /** Those whose fronts have left that lane. */
  function heedTailsBeside(vehicle: Entity, { lane, position, low, high }: Abreast): void {
    const { of, firstOn } = passages;
    const toEnd = tracks.length[lane] - position;
    for (let link = tracks.firstExit[lane]; link !== NONE; link = tracks.nextExit[link]) {
      for (let theirs = firstOn[link]; theirs !== NONE && of.entered[theirs]; theirs = of.next[theirs]) {
        const other = of.vehicle[theirs];
        const rear = rearOf(traffic, theirs);
        const apart = Math.max(lowSide(traffic, other) - high, low - highSide(traffic, other));
        if (other === vehicle || rear > TAIL_BESIDE || toEnd + progressOf(traffic, theirs) <= 0) continue;
        if (apart < LEAST_SIDE_GAP) followVehicle(vehicle, other, toEnd + rear);
      }
    }
  }

  function heedOncoming({ lane, position, low, high }: Abreast): void {
    for (let other = order.upTo(lane, position); other !== NONE; other = Drive.behind[other]) {
      const speed = Drive.speed[other];
      const gap = position - Drive.position[other] - (speed * speed) / (2 * Driver.decel[other]);
      if (Math.max(lowSide(traffic, other) - high, low - highSide(traffic, other)) >= LEAST_SIDE_GAP) continue;
      limits.insist(gap - 1, other);
      return;
    }
  }

  return { heedMarks, heedSweep, heedStraddledLanes, lineUp, keepRoomToReturn, heedFiltering };
});

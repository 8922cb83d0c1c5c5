import { Activity, Rest } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { removeRoadUser } from "../../world/road-users.ts";
import { grantsOf } from "../booking/grants.ts";
import { speedOn } from "../booking/timing.ts";
import { restingOf } from "../driving/rest.ts";
import { usualOffset } from "../position/line.ts";
import { publish } from "../position/publish.ts";
import { noteSettling } from "../position/way.ts";
import { Grant } from "../state/passages.ts";
import { definePart } from "../state/traffic.ts";
import { reachesDestination } from "./arrival.ts";
import { retire } from "./lifecycle.ts";

/** Below this speed, in m/s, a vehicle counts as waiting, as in SUMO. */
const WAITING = 0.1;

export const motionOf = definePart((traffic) => {
  const { Drive, Way, Sideways, LaneNeed, TripLog } = traffic;
  const { world, tracks, awake, order, passages, step, actionSteps } = traffic;
  const { queueStands } = restingOf(traffic);
  const { grant } = grantsOf(traffic);

  function logStanding(vehicle: Entity): void {
    if (TripLog.standing[vehicle] === 0) TripLog.waitingCount[vehicle]++;
    TripLog.standing[vehicle] += step;
    TripLog.waitingTime[vehicle] += step;
  }

  /**
   * Moves every vehicle by one step, and wakes those whose rest is over. Lists those who may have left their track or their
   * place in the order, for `settle`, and returns their number. No other loop visits every vehicle on every step, so this
   * one takes the arrays out of their stores first and looks nothing up on the map.
   */
  function advanceAll(unsettled: Entity[]): number {
    const { turn, first, end } = traffic;
    const { activity, rest, position, odometer, settleAt, speed: speedOf, acceleration, aim, desiredSpeed } = Drive;
    const { busy, aside } = Sideways;
    const { standing, waitingTime, timeLoss } = TripLog;
    let count = 0;
    awake.count = 0;
    awake.easingCount = 0;
    for (let vehicle = first; vehicle < end; vehicle++) {
      if (activity[vehicle] === Activity.none) continue;
      const resting = rest[vehicle];
      if (resting === Rest.atLight || resting === Rest.inQueue) {
        if (resting === Rest.inQueue && !queueStands(vehicle)) awake.wake(vehicle);
        standing[vehicle] += step;
        waitingTime[vehicle] += step;
        timeLoss[vehicle] += step;
        continue;
      }
      const before = speedOf[vehicle];
      let speed = before + acceleration[vehicle] * step;
      if (speed < 1e-9) speed = 0;
      if (resting === Rest.none || actionSteps.isDue(turn, vehicle)) awake.add(vehicle);
      else if (acceleration[vehicle] !== aim[vehicle]) awake.easing[awake.easingCount++] = vehicle;
      if (activity[vehicle] === Activity.dwelling) {
        TripLog.stopTime[vehicle] += step;
      } else {
        timeLoss[vehicle] += step - (step * speed) / desiredSpeed[vehicle];
        if (speed >= WAITING) standing[vehicle] = 0;
        else if (speed <= before || standing[vehicle] > 0) logStanding(vehicle);
      }
      const distance = 0.5 * (before + speed) * step;
      speedOf[vehicle] = speed;
      odometer[vehicle] += distance;
      position[vehicle] += distance;
      if (busy[vehicle]) {
        Sideways.offset[vehicle] += Sideways.rate[vehicle] * step;
        Sideways.tail[vehicle] += Sideways.tailRate[vehicle] * step;
        Sideways.overrun[vehicle] += Sideways.overrunRate[vehicle] * step;
      }
      if (odometer[vehicle] >= settleAt[vehicle] || aside[vehicle]) unsettled[count++] = vehicle;
    }
    return count;
  }

  /** False at the end of a lane from which its way does not go on. */
  function enterNextTrack(vehicle: Entity): boolean {
    const track = Drive.track[vehicle];
    const passage = Way.next[vehicle];
    if (passage === NONE) return false;
    if (track < tracks.laneCount) order.remove(vehicle);
    Drive.position[vehicle] -= tracks.length[track];
    if (track < tracks.laneCount) {
      Drive.track[vehicle] = passages.of.link[passage];
      passages.enter(passage);
      return true;
    }
    // Only one who could not brake in time gets here without a booking. Others must know of it all the same.
    if (passages.of.grant[passage] !== Grant.full) grant(passage, Grant.full);
    Drive.track[vehicle] = tracks.to[track];
    Way.next[vehicle] = passages.of.later[passage];
    Way.leg[vehicle]++;
    order.add(vehicle);
    return true;
  }

  /** Puts a vehicle on the track and in the place that it has moved to, once all have moved. */
  function settle(vehicle: Entity): void {
    const before = Drive.track[vehicle];
    while (Drive.position[vehicle] > tracks.length[Drive.track[vehicle]] && enterNextTrack(vehicle));
    const track = Drive.track[vehicle];
    if (reachesDestination(traffic, vehicle)) {
      retire(traffic, vehicle, true);
      removeRoadUser(world, vehicle);
      return;
    }
    const overshoot = Math.max(0, Drive.position[vehicle] - tracks.length[track]);
    Drive.position[vehicle] -= overshoot;
    Drive.odometer[vehicle] -= overshoot;
    noteSettling(traffic, vehicle);
    if (track === before) {
      if (track < tracks.laneCount) order.resort(vehicle);
      return;
    }
    Drive.desiredSpeed[vehicle] = speedOn(traffic, vehicle, track);
    awake.wake(vehicle);
    Sideways.wish[vehicle] = NONE;
    Sideways.passEnd[vehicle] = 0;
    LaneNeed.lane[vehicle] = NONE;
    if (Sideways.target[vehicle] !== usualOffset(traffic, vehicle, track)) Sideways.busy[vehicle] = 1;
    publish(traffic, vehicle);
  }

  return { advanceAll, settle };
});

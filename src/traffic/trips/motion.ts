import { Activity, Rest } from "../../../components/traffic.ts";
import type { Entity } from "../../ecs/world.ts";
import { NONE } from "../../network/network.ts";
import { removeRoadUser } from "../../simulation/road-users.ts";
import { grant } from "../booking/grants.ts";
import { speedOn } from "../booking/timing.ts";
import { keepsResting } from "../driving/rest.ts";
import { usualOffset } from "../sideways/clearance.ts";
import { Grant } from "../state/passages.ts";
import type { Traffic } from "../state/traffic.ts";
import { retire } from "./lifecycle.ts";
import { publish } from "./publish.ts";
import { releasePassed } from "./way.ts";

/** Below this speed, in m/s, a vehicle counts as waiting, as in SUMO. */
const WAITING = 0.1;
/** Metres short of its destination at which a vehicle has arrived. */
const ARRIVED = 0.1;

function logStep({ Drive, TripLog, step }: Traffic, vehicle: Entity, speed: number): void {
  if (Drive.activity[vehicle] === Activity.dwelling) {
    TripLog.stopTime[vehicle] += step;
    return;
  }
  TripLog.timeLoss[vehicle] += step * Math.max(0, 1 - speed / Drive.desiredSpeed[vehicle]);
  if (speed >= WAITING) {
    TripLog.standing[vehicle] = 0;
    return;
  }
  if (TripLog.standing[vehicle] === 0) TripLog.waitingCount[vehicle]++;
  TripLog.standing[vehicle] += step;
  TripLog.waitingTime[vehicle] += step;
}

/** Moves a vehicle by one step. True if it may have left its track or its place in the order: see `settle`. */
export function advance(traffic: Traffic, vehicle: Entity): boolean {
  const { Drive, Way, Sideways, tracks, step } = traffic;
  if (Drive.rest[vehicle] !== Rest.none && !keepsResting(traffic, vehicle)) Drive.rest[vehicle] = Rest.none;
  const before = Drive.speed[vehicle];
  let speed = before + Drive.acceleration[vehicle] * step;
  if (speed < 1e-9) speed = 0;
  logStep(traffic, vehicle, speed);
  if (Sideways.busy[vehicle]) {
    Sideways.offset[vehicle] += Sideways.rate[vehicle] * step;
    Sideways.tail[vehicle] += Sideways.tailRate[vehicle] * step;
  } else if (speed === 0 && before === 0) {
    return Drive.odometer[vehicle] >= Way.arriveAt[vehicle] - ARRIVED;
  }
  const distance = 0.5 * (before + speed) * step;
  Drive.speed[vehicle] = speed;
  Drive.odometer[vehicle] += distance;
  Drive.position[vehicle] += distance;
  if (Way.first[vehicle] !== Way.next[vehicle]) releasePassed(traffic, vehicle);
  const track = Drive.track[vehicle];
  if (track >= tracks.laneCount || Sideways.busy[vehicle]) {
    publish(traffic, vehicle);
  } else {
    traffic.LanePlace.position[vehicle] = Drive.position[vehicle] * tracks.stated[track];
    traffic.Motion.speed[vehicle] = speed;
  }
  const hasArrived = Drive.odometer[vehicle] >= Way.arriveAt[vehicle] - ARRIVED;
  return hasArrived || Drive.position[vehicle] > tracks.length[track] || Sideways.aside[vehicle] === 1;
}

/** False at the end of a lane from which its way does not go on. */
function enterNextTrack(traffic: Traffic, vehicle: Entity): boolean {
  const { Drive, Way, tracks, order, passages } = traffic;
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
  if (passages.of.grant[passage] !== Grant.full) grant(traffic, passage, Grant.full);
  Drive.track[vehicle] = tracks.to[track];
  Way.next[vehicle] = passages.of.later[passage];
  Way.leg[vehicle]++;
  order.add(vehicle);
  return true;
}

/** Puts a vehicle on the track and in the place that it has moved to, once all have moved. */
export function settle(traffic: Traffic, vehicle: Entity): void {
  const { Drive, Driver, Way, Sideways, tracks, order, world } = traffic;
  const before = Drive.track[vehicle];
  while (Drive.position[vehicle] > tracks.length[Drive.track[vehicle]] && enterNextTrack(traffic, vehicle));
  const track = Drive.track[vehicle];
  if (Drive.odometer[vehicle] >= Way.arriveAt[vehicle] - ARRIVED && Way.next[vehicle] === NONE) {
    retire(traffic, vehicle, true);
    removeRoadUser(world, vehicle);
    return;
  }
  const overshoot = Math.max(0, Drive.position[vehicle] - tracks.length[track]);
  Drive.position[vehicle] -= overshoot;
  Drive.odometer[vehicle] -= overshoot;
  if (track === before) {
    if (track < tracks.laneCount) order.resort(vehicle);
    return;
  }
  Drive.desiredSpeed[vehicle] = speedOn(traffic, vehicle, track);
  Drive.rest[vehicle] = Rest.none;
  Sideways.wish[vehicle] = NONE;
  Sideways.passEnd[vehicle] = 0;
  traffic.LaneNeed.lane[vehicle] = NONE;
  if (Driver.cyclist[vehicle] && Sideways.target[vehicle] !== usualOffset(traffic, vehicle, track))
    Sideways.busy[vehicle] = 1;
  publish(traffic, vehicle);
}

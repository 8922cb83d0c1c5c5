import { Activity } from "../../../components/traffic.ts";
import type { Entity } from "../../ecs/world.ts";
import { NONE } from "../../network/network.ts";
import { stoppingDistance } from "../driving/kinematics.ts";
import type { Track } from "../map/tracks.ts";
import { Abreast, carriesVehicles } from "../sideways/beside.ts";
import { usualOffset } from "../sideways/clearance.ts";
import { Gap, PRESSING, RELAXED } from "../sideways/gap.ts";
import type { Traffic } from "../state/traffic.ts";
import type { PlannedStop } from "./trip.ts";
import { restartWay, tripOf } from "./way.ts";

/** Metres between a parked body and the edge of the carriageway, and between two parked bodies. */
const KERB_MARGIN = 0.1;
const PARKING_GAP = 0.8;
/** Metres before its place at which a vehicle turns in toward the kerb. */
const PULL_IN = 14;
/** Metres before its stop within which a standing vehicle has reached it. */
const AT_STOP = 0.3;
/** Metres before its stop from which a vehicle prepares for it. */
const APPROACH = 80;

/** The offset at which a vehicle stands beside all lanes that carry traffic. */
function kerbOffset({ tracks, Body }: Traffic, vehicle: Entity, lane: Track): number {
  let edge = tracks.width[lane] / 2;
  for (let outer = tracks.outer[lane]; outer !== NONE && carriesVehicles(tracks, outer); outer = tracks.outer[outer]) {
    edge += tracks.width[outer];
  }
  return -(edge + KERB_MARGIN + Body.width[vehicle] / 2);
}

/** The furthest place for its front, up to `endPos`, that no other parked or parking vehicle has. */
function freePlace(
  { Drive, Way, Body, Sideways, order }: Traffic,
  vehicle: Entity,
  { lane, endPos }: PlannedStop,
): number {
  const taken: { rear: number; front: number }[] = [];
  for (let other = order.last[lane]; other !== NONE; other = Drive.ahead[other]) {
    if (other === vehicle || !Sideways.parking[other]) continue;
    const front = Drive.position[other] + Math.max(0, Way.haltAt[other] - Drive.odometer[other]);
    taken.push({ front, rear: front - Body.length[other] });
  }
  let place = endPos;
  for (const { rear, front } of taken.sort((a, b) => b.front - a.front)) {
    if (place > rear - 0.1 && place - Body.length[vehicle] < front + 0.1) place = rear - PARKING_GAP;
  }
  return place;
}

/** Stands a vehicle that has just departed at the kerb, behind any that are there already. */
export function parkAt(traffic: Traffic, vehicle: Entity): void {
  const { Drive, Sideways, order } = traffic;
  const [stop] = tripOf(traffic, vehicle).stops;
  stop.endPos = Math.max(0, freePlace(traffic, vehicle, stop));
  Drive.position[vehicle] = stop.endPos;
  order.resort(vehicle);
  const offset = kerbOffset(traffic, vehicle, stop.lane);
  Sideways.offset[vehicle] = offset;
  Sideways.tail[vehicle] = offset;
  Sideways.target[vehicle] = offset;
  Sideways.parking[vehicle] = 1;
  Sideways.aside[vehicle] = 1;
  Sideways.busy[vehicle] = 1;
}

/** Takes vehicles to their stops, keeps them there, and lets them go on. */
export class StopKeeper {
  private readonly gap: Gap;
  private readonly there = new Abreast();

  constructor(private readonly traffic: Traffic) {
    this.gap = new Gap(traffic);
  }

  attend(vehicle: Entity): void {
    const { traffic } = this;
    const { Drive, Way, Sideways } = traffic;
    if (Way.haltAt[vehicle] - Drive.odometer[vehicle] >= APPROACH || Drive.activity[vehicle] === Activity.none) return;
    const trip = tripOf(traffic, vehicle);
    const stop = trip.stops[0];
    if (!stop || stop.leg !== Way.leg[vehicle] || stop.lane !== Drive.track[vehicle]) return;
    if (Drive.activity[vehicle] === Activity.dwelling) {
      if (traffic.time >= trip.leaveAt - 1e-6) this.leave(vehicle);
      else if (Sideways.parking[vehicle]) this.pullIn(vehicle);
      return;
    }
    if (stop.parking && !Sideways.parking[vehicle]) this.choosePlace(vehicle, stop);
    if (Sideways.parking[vehicle]) this.pullIn(vehicle);
    if (!this.hasReached(vehicle, stop)) return;
    const isOpenEnded = stop.duration === undefined && stop.until === undefined;
    trip.leaveAt = isOpenEnded ? Infinity : Math.max(traffic.time + (stop.duration ?? 0), stop.until ?? 0);
    Drive.activity[vehicle] = Activity.dwelling;
    traffic.awake.wake(vehicle);
    Drive.acceleration[vehicle] = 0;
    Way.haltAt[vehicle] = Drive.odometer[vehicle];
    traffic.TripLog.standing[vehicle] = 0;
  }

  private choosePlace(vehicle: Entity, stop: PlannedStop): void {
    const { Drive, Driver, Way, Sideways, step } = this.traffic;
    if (Sideways.pass[vehicle]) return;
    const toPlace = freePlace(this.traffic, vehicle, stop) - Drive.position[vehicle];
    if (toPlace + AT_STOP < stoppingDistance(Drive.speed[vehicle], Driver.decel[vehicle], step)) return;
    Way.haltAt[vehicle] = Drive.odometer[vehicle] + toPlace;
    Sideways.parking[vehicle] = 1;
    Sideways.busy[vehicle] = 1;
    this.traffic.awake.wake(vehicle);
  }

  /** Heads for the kerb once no parked vehicle is left to pass and no one rides in between. */
  private pullIn(vehicle: Entity): void {
    const { traffic } = this;
    const { Drive, Way, Body, Sideways, order } = traffic;
    const lane = Drive.track[vehicle];
    const kerb = kerbOffset(traffic, vehicle, lane);
    const toPlace = Way.haltAt[vehicle] - Drive.odometer[vehicle];
    if (Sideways.target[vehicle] === kerb || toPlace > PULL_IN) return;
    const position = Drive.position[vehicle];
    for (let other = order.last[lane]; other !== NONE; other = Drive.ahead[other]) {
      if (other === vehicle || !Sideways.parking[other]) continue;
      const front = Drive.position[other];
      if (front > position - Body.length[vehicle] && front - Body.length[other] < position + toPlace) return;
    }
    if (this.canCrossOuterLanes(vehicle)) Sideways.target[vehicle] = kerb;
  }

  private canCrossOuterLanes(vehicle: Entity): boolean {
    const { traffic } = this;
    const { tracks, Drive } = traffic;
    for (
      let lane = tracks.outer[Drive.track[vehicle]];
      lane !== NONE && carriesVehicles(tracks, lane);
      lane = tracks.outer[lane]
    ) {
      const { position } = this.there.measure(traffic, vehicle, lane, false);
      if (!this.gap.for(vehicle, 0).survey(lane, position, PRESSING).fits) return false;
    }
    return true;
  }

  /** At its place, or within the stop and behind one who has stopped there too. */
  private hasReached(vehicle: Entity, stop: PlannedStop): boolean {
    const { Drive, Way } = this.traffic;
    if (Drive.speed[vehicle] > 0) return false;
    if (Way.haltAt[vehicle] - Drive.odometer[vehicle] < AT_STOP) return true;
    const leader = Drive.heldBy[vehicle];
    const isBehindStopped =
      leader !== NONE && Drive.activity[leader] === Activity.dwelling && Drive.acceleration[vehicle] <= 0;
    return isBehindStopped && !stop.parking && Drive.position[vehicle] >= stop.startPos;
  }

  private leave(vehicle: Entity): void {
    const { traffic } = this;
    const { Drive, Way, Sideways } = traffic;
    const lane = Drive.track[vehicle];
    const trip = tripOf(traffic, vehicle);
    const endsHere =
      trip.stops.length === 1 &&
      Way.leg[vehicle] === trip.plan.edges.length - 1 &&
      trip.arrivalPos <= trip.stops[0].endPos;
    if (Sideways.parking[vehicle] && !endsHere) {
      const { leastSpeed, leaderGap } = this.gap.for(vehicle, 0).survey(lane, Drive.position[vehicle], RELAXED);
      const isInLane = Math.abs(Sideways.target[vehicle]) < traffic.tracks.width[lane] / 2;
      if (!isInLane && (leastSpeed > 0 || leaderGap < 0.5 || !this.canCrossOuterLanes(vehicle))) return;
      Sideways.parking[vehicle] = 0;
      Sideways.target[vehicle] = usualOffset(traffic, vehicle, lane);
    }
    if (endsHere) trip.arrivalPos = Drive.position[vehicle];
    trip.stops.shift();
    Drive.activity[vehicle] = Activity.driving;
    restartWay(traffic, vehicle);
  }
}

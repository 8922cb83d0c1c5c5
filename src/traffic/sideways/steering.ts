import { Activity, Pass, Rest } from "../../../components/traffic.ts";
import { defineResource, type Entity } from "../../ecs/world.ts";
import { NONE } from "../../network/network.ts";
import type { World } from "../../simulation/world.ts";
import { type Traffic, trafficOf } from "../state/traffic.ts";
import { BLOCK, Turns } from "../state/turns.ts";
import { Spill } from "./beside.ts";
import { usualOffset } from "./clearance.ts";
import { drift, isSettled, restingOffset } from "./drift.ts";
import { LaneChanger } from "./lane-changer.ts";
import { Passer } from "./passer.ts";

/** Seconds between two looks at the other lanes. One whose way is barred looks at every glance. */
const INTERVAL = { driving: 0.8, idle: 3.2 };
/** Metres from its target within which a vehicle is ready for the next move. */
const READY = 0.8;

/** Decides where across the road each vehicle goes. */
export class Steering {
  private readonly changer: LaneChanger;
  private readonly passer: Passer;
  private readonly spill: Spill;
  private readonly driving: Turns;
  private readonly idle: Turns;
  private readonly due: Entity[] = [];

  constructor(private readonly traffic: Traffic) {
    this.changer = new LaneChanger(traffic);
    this.passer = new Passer(traffic);
    this.spill = new Spill(traffic);
    this.driving = new Turns(INTERVAL.driving, traffic.step);
    this.idle = new Turns(INTERVAL.idle, traffic.step);
  }

  /** Shows to other lanes those who reach into them or want to, then steers those who move sideways or look around. */
  steerAll(): void {
    const { Drive, Sideways, awake, glances, turn, end } = this.traffic;
    const { busy, wish } = Sideways;
    const { due } = this;
    for (let at = 0; at < awake.count; at++) {
      const vehicle = awake.vehicles[at];
      if (wish[vehicle] !== NONE && Drive.activity[vehicle] !== Activity.none) this.changer.markWish(vehicle);
    }
    let count = 0;
    for (let start = 0; start < end; start += BLOCK) {
      const isGlancing = glances.isDue(turn, start);
      for (let vehicle = start, stop = Math.min(end, start + BLOCK); vehicle < stop; vehicle++) {
        if (busy[vehicle]) this.spill.mark(vehicle);
        if (busy[vehicle] || (isGlancing && this.looksAround(vehicle))) due[count++] = vehicle;
      }
    }
    for (let at = 0; at < count; at++) this.decide(due[at], glances.isDue(turn, due[at]) && this.looksAround(due[at]));
  }

  /** Whether a driver looks at the other lanes with the glance that is due. */
  private looksAround(vehicle: Entity): boolean {
    const { Drive, Way, turn } = this.traffic;
    if (Drive.activity[vehicle] === Activity.none) return false;
    const mayHaveReason = Drive.speed[vehicle] > 0 && this.driving.isDue(turn, vehicle) && !this.hasOpenRoad(vehicle);
    return mayHaveReason || this.idle.isDue(turn, vehicle) || Way.haltAt[vehicle] < Infinity;
  }

  /** Whether it is on the lane that it needs, with nothing ahead on it that it might want to pass. */
  private hasOpenRoad(vehicle: Entity): boolean {
    const { Drive, Sideways, LaneNeed, tracks, marks } = this.traffic;
    const lane = Drive.track[vehicle];
    if (marks.most[lane] !== 0 || Sideways.wish[vehicle] !== NONE) return false;
    return (
      lane >= tracks.laneCount ||
      (LaneNeed.lane[vehicle] === lane && LaneNeed.across[vehicle] === 0 && Drive.ahead[vehicle] === NONE)
    );
  }

  private decide(vehicle: Entity, isDue: boolean): void {
    const { traffic } = this;
    const { Sideways, Driver, Directed, Drive } = traffic;
    const ordered = Driver.directed[vehicle] ? Directed.lateral[vehicle] : Number.NaN;
    const isSteered = !Number.isNaN(ordered);
    if (isSteered) {
      Sideways.target[vehicle] = ordered * traffic.tracks.inward;
      Sideways.pass[vehicle] = Pass.none;
      Sideways.wish[vehicle] = NONE;
    } else if (Sideways.pass[vehicle] !== Pass.none) {
      this.passer.proceed(vehicle);
    } else if (!Sideways.parking[vehicle] && Drive.activity[vehicle] === Activity.driving) {
      this.keepLane(vehicle, isDue);
    }
    const isOff = isSteered || Sideways.pass[vehicle] !== Pass.none || Sideways.parking[vehicle] === 1;
    const isWaiting = Sideways.busy[vehicle] === 1 && Drive.rest[vehicle] !== Rest.steady;
    if (isOff || isWaiting || Driver.directed[vehicle] || Sideways.wish[vehicle] !== NONE) traffic.awake.wake(vehicle);
    if (!isOff && !Sideways.busy[vehicle]) return;
    const astray = Math.abs(Sideways.offset[vehicle] - Sideways.target[vehicle]);
    Sideways.aside[vehicle] = isOff || (Sideways.aside[vehicle] && astray > 0.1) ? 1 : 0;
    drift(traffic, vehicle);
    const isAtRest =
      isSettled(traffic, vehicle) && Sideways.target[vehicle] === usualOffset(traffic, vehicle, Drive.track[vehicle]);
    Sideways.busy[vehicle] = isOff || !isAtRest ? 1 : 0;
  }

  private keepLane(vehicle: Entity, isDue: boolean): void {
    const { traffic } = this;
    const { Sideways, Driver, Directed, Drive, tracks } = traffic;
    const isHeedless = Driver.directed[vehicle] === 1 && Directed.heedless[vehicle] === 1;
    const resting = isHeedless ? usualOffset(traffic, vehicle, Drive.track[vehicle]) : restingOffset(traffic, vehicle);
    if (resting !== Sideways.target[vehicle]) {
      Sideways.target[vehicle] = resting;
      Sideways.busy[vehicle] = 1;
    }
    if (!isDue || Drive.track[vehicle] >= tracks.laneCount) return;
    const isReady = Math.abs(Sideways.offset[vehicle] - resting) < READY || Math.abs(Sideways.offset[vehicle]) < READY;
    // Even one who is told to keep its lane leaves a lane that goes no further.
    if (!isReady || (isHeedless && traffic.Way.haltAt[vehicle] === Infinity)) return;
    if (!this.changer.consider(vehicle) && !isHeedless) this.passer.consider(vehicle);
  }
}

export const steeringOf = defineResource((world: World) => new Steering(trafficOf(world)));

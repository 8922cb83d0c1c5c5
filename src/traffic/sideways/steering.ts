import { Activity, Pass } from "../../../components/traffic.ts";
import { defineResource, type Entity } from "../../ecs/world.ts";
import { NONE } from "../../network/network.ts";
import type { World } from "../../simulation/world.ts";
import { type Traffic, trafficOf } from "../state/traffic.ts";
import { Spill } from "./beside.ts";
import { usualOffset } from "./clearance.ts";
import { drift, isSettled, restingOffset } from "./drift.ts";
import { LaneChanger } from "./lane-changer.ts";
import { Passer } from "./passer.ts";

/** Seconds between two looks at the other lanes: for one whose way is barred, for one who drives, for one who stands. */
const INTERVAL = { barred: 0.2, driving: 0.8, standing: 1.6 };
/** Metres from its target within which a vehicle is ready for the next move. */
const READY = 0.8;

/** A mask that leaves 0 on every n-th turn, where n is the power of two that comes nearest to an interval. */
function turnMask(seconds: number, step: number): number {
  return (1 << Math.max(0, Math.round(Math.log2(seconds / step)))) - 1;
}

/** Decides where across the road each vehicle goes. */
export class Steering {
  private readonly changer: LaneChanger;
  private readonly passer: Passer;
  private readonly spill: Spill;
  private readonly barredMask: number;
  private readonly drivingMask: number;
  private readonly standingMask: number;

  constructor(private readonly traffic: Traffic) {
    this.changer = new LaneChanger(traffic);
    this.passer = new Passer(traffic);
    this.spill = new Spill(traffic);
    this.barredMask = turnMask(INTERVAL.barred, traffic.step);
    this.drivingMask = turnMask(INTERVAL.driving, traffic.step);
    this.standingMask = turnMask(INTERVAL.standing, traffic.step);
  }

  /** Shows to other lanes those who reach into them or want to. */
  markAll(): void {
    const { traffic } = this;
    const { busy, wish } = traffic.Sideways;
    for (let vehicle = 0; vehicle < traffic.end; vehicle++) {
      if (busy[vehicle]) this.spill.mark(vehicle);
      if (wish[vehicle] !== NONE && traffic.Drive.activity[vehicle]) this.changer.markWish(vehicle);
    }
  }

  /** Drivers take turns to look around, so that each step does a share of the work. */
  isDue(vehicle: Entity): boolean {
    const { Drive, Way, turn } = this.traffic;
    const phase = turn + vehicle;
    if ((phase & this.barredMask) !== 0) return false;
    const mask = Drive.speed[vehicle] > 0 ? this.drivingMask : this.standingMask;
    return (phase & mask) === 0 || Way.haltAt[vehicle] < Infinity;
  }

  decide(vehicle: Entity, isDue: boolean): void {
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

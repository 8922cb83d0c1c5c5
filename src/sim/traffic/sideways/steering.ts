import { Activity, Heed, Manoeuvre, Ordered, Pass, Rest } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { manoeuvresOf } from "../parking/manoeuvres.ts";
import { isCuttingIn } from "../position/clearance.ts";
import { hasChangingLine, usualOffset, withinBarriers } from "../position/line.ts";
import { definePart } from "../state/traffic.ts";
import { BLOCK, Turns } from "../state/turns.ts";
import { straddlingOf } from "./beside.ts";
import { bikeBoxOf } from "./bike-box.ts";
import { driftingOf } from "./drift.ts";
import { filteringOf } from "./filtering.ts";
import { laneChangerOf } from "./lane-changer.ts";
import { Passer } from "./passer.ts";

/** Seconds between two looks at the other lanes. One whose way is barred looks at every action step. */
const INTERVAL = { driving: 0.8, idle: 3.2 };
/** Metres from its target within which a vehicle is ready for the next move. */
const READY = 0.8;

/** Who looks at the other lanes on a step, each with those before. */
enum Look {
  nobody,
  barred,
  driving,
  all,
}

/** Decides where across the road each vehicle goes. */
export const steeringOf = definePart((traffic) => {
  const { Policy, Drive, Way, Sideways, LaneNeed, Orders, tracks, boxAccess, awake, marks, actionSteps } = traffic;
  const { restingOffset, drift, isSettled } = driftingOf(traffic);
  const due: Entity[] = [];
  // What a map has no use for is compiled away.
  const hasBoxes = boxAccess.depth.some(Boolean) || traffic.bikeBoxes.includes(1);
  const mayFilter = hasBoxes || Boolean(traffic.world.scenario.demand.sublaneWidth);
  const changer = laneChangerOf(traffic);
  const passer = new Passer(traffic);
  const filtering = filteringOf(traffic);
  const bikeBox = bikeBoxOf(traffic);
  const manoeuvres = manoeuvresOf(traffic);
  const straddling = straddlingOf(traffic);
  const driving = new Turns(INTERVAL.driving, traffic);
  const idle = new Turns(INTERVAL.idle, traffic);

  /** Shows to other lanes those who reach into them or want to, then steers those who move sideways or look around. */
  function steerAll(): void {
    const { turn, first, end } = traffic;
    const { busy, wish } = Sideways;
    for (let at = 0; at < awake.count; at++) {
      const vehicle = awake.vehicles[at];
      if (wish[vehicle] !== NONE && Drive.activity[vehicle] !== Activity.none) changer.markWish(vehicle);
    }
    let count = 0;
    for (let start = first; start < end; start += BLOCK) {
      const look = lookOn(turn, start);
      for (let vehicle = start, stop = Math.min(end, start + BLOCK); vehicle < stop; vehicle++) {
        if (busy[vehicle]) markBody(vehicle);
        if (busy[vehicle] || (look !== Look.nobody && looksAround(vehicle, look))) due[count++] = vehicle;
      }
    }
    for (let at = 0; at < count; at++) {
      const vehicle = due[at];
      decide(vehicle, !busy[vehicle] || looksAround(vehicle, lookOn(turn, vehicle)));
    }
  }

  function markBody(vehicle: Entity): void {
    straddling.mark(vehicle);
    if (Sideways.manoeuvre[vehicle] === Manoeuvre.backIn) manoeuvres.mark(vehicle);
  }

  function lookOn(turn: number, vehicle: Entity): Look {
    if (!actionSteps.isDue(turn, vehicle)) return Look.nobody;
    if (!driving.isDue(turn, vehicle)) return Look.barred;
    return idle.isDue(turn, vehicle) ? Look.all : Look.driving;
  }

  function looksAround(vehicle: Entity, look: Look): boolean {
    if (look === Look.nobody || Drive.activity[vehicle] === Activity.none) return false;
    if (look === Look.all || Way.haltAt[vehicle] < Infinity) return true;
    return look === Look.driving && Drive.speed[vehicle] > 0 && !hasOpenRoad(vehicle);
  }

  /** Whether it is on the lane that it needs, on a steady line, with nothing ahead that it might want to pass. */
  function hasOpenRoad(vehicle: Entity): boolean {
    const lane = Drive.track[vehicle];
    const isAlone =
      lane >= tracks.laneCount ||
      (Drive.ahead[vehicle] === NONE && LaneNeed.lane[vehicle] === lane && LaneNeed.across[vehicle] === 0);
    if (!isAlone || marks.most[lane] !== 0 || Sideways.wish[vehicle] !== NONE) return false;
    return !hasChangingLine(traffic, vehicle) && boxAccess.depth[lane] === 0;
  }

  function decide(vehicle: Entity, isDue: boolean): void {
    const isSteered = (Policy.ordered[vehicle] & Ordered.line) !== 0;
    if (Sideways.manoeuvre[vehicle] !== Manoeuvre.none) {
      const isOverruled = isSteered && Sideways.manoeuvre[vehicle] !== Manoeuvre.backIn;
      if (isOverruled) manoeuvres.end(vehicle);
      else if (manoeuvres.proceed(vehicle)) {
        Sideways.aside[vehicle] = 1;
        awake.wake(vehicle);
        return;
      }
    }
    if (isSteered) {
      const line = Orders.lateral[vehicle] * tracks.inward;
      const base = Number.isNaN(line) ? usualOffset(traffic, vehicle, Drive.track[vehicle]) : line;
      Sideways.target[vehicle] = withinBarriers(traffic, vehicle, base + Orders.swerve[vehicle] * tracks.inward);
      Sideways.pass[vehicle] = Pass.none;
      Sideways.wish[vehicle] = NONE;
    } else if (Sideways.pass[vehicle] === Pass.filtering) {
      filtering.proceed(vehicle);
    } else if (Sideways.pass[vehicle] > Pass.filtering) {
      bikeBox.proceed(vehicle);
    } else if (Sideways.pass[vehicle] !== Pass.none) {
      passer.proceed(vehicle);
    } else if (!Sideways.parking[vehicle] && Drive.activity[vehicle] === Activity.driving) {
      keepLane(vehicle, isDue);
    }
    const isOff = isSteered || Sideways.pass[vehicle] !== Pass.none || Sideways.parking[vehicle] === 1;
    const isWaiting = Sideways.busy[vehicle] === 1 && Drive.rest[vehicle] !== Rest.steady;
    if (isOff || isWaiting || !Policy.mayRest[vehicle] || Sideways.wish[vehicle] !== NONE) awake.wake(vehicle);
    if (!isOff && !Sideways.busy[vehicle]) return;
    const astray = Math.abs(Sideways.offset[vehicle] - Sideways.target[vehicle]);
    Sideways.aside[vehicle] = isOff || (Sideways.aside[vehicle] && astray > 0.1) ? 1 : 0;
    drift(vehicle);
    const isAtRest =
      isSettled(vehicle) && Sideways.target[vehicle] === usualOffset(traffic, vehicle, Drive.track[vehicle]);
    Sideways.busy[vehicle] = isOff || !isAtRest ? 1 : 0;
  }

  function keepLane(vehicle: Entity, isDue: boolean): void {
    const heeds = Policy.heeds[vehicle];
    const resting = restingOffset(vehicle);
    if (resting !== Sideways.target[vehicle]) {
      Sideways.target[vehicle] = resting;
      Sideways.busy[vehicle] = 1;
    }
    if ((hasBoxes && bikeBox.consider(vehicle)) || !isDue || Drive.track[vehicle] >= tracks.laneCount) return;
    const isReady = Math.abs(Sideways.offset[vehicle] - resting) < READY || Math.abs(Sideways.offset[vehicle]) < READY;
    if (isCuttingIn(traffic, vehicle) && Way.haltAt[vehicle] < Infinity) changer.consider(vehicle);
    // Even one who is told to keep its lane leaves a lane that goes no further.
    if (!isReady || (!(heeds & Heed.slowerTraffic) && Way.haltAt[vehicle] === Infinity)) return;
    if (changer.consider(vehicle) || !(heeds & Heed.slowerTraffic)) return;
    if (!(mayFilter && filtering.consider(vehicle))) passer.consider(vehicle);
  }

  return { steerAll };
});

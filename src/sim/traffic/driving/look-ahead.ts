import { Pass } from "../../../../components/traffic.ts";
import { UNSET_FLOAT } from "../../../base/ecs/float.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { grantsOf } from "../booking/grants.ts";
import { bendSpeed, speedOn } from "../booking/timing.ts";
import { heedingDistance } from "../following/kinematics.ts";
import { MOST_SWING, Size } from "../map/sweeps.ts";
import type { Track } from "../map/tracks.ts";
import { manoeuvresOf, PARKING_SPEED } from "../parking/manoeuvres.ts";
import { isFiltering, isInTheWay } from "../position/clearance.ts";
import { passLimit } from "../position/seams.ts";
import { hasJustChanged, isTurningRound } from "../position/way.ts";
import { Grant, type Passage } from "../state/passages.ts";
import { definePart } from "../state/traffic.ts";
import { accelerationLimitsOf } from "./acceleration-limits.ts";
import { junctionHeedingOf } from "./in-junctions.ts";
import { LINE_SPARE, leadersOf } from "./leaders.ts";
import { offLaneOf } from "./off-lane.ts";
import { overlayHeedingOf } from "./on-overlays.ts";

/** A leader this many metres before the lane's end hides what is in the junction for long enough. */
const SCREENING = 15;
/** Metres that a long vehicle's tail may hang back from the lane or link that it is on. */
const TAIL_RANGE = 20;
/** Its lengths before a parking place from which a vehicle goes slowly. */
const TURNING_IN = 3.5;
/** Metres more that are left to the tail of one who changed lanes in a junction, since it lies on no link. */
const ASKEW = 0.8;

/** Walks a vehicle's way as far as it can matter, and tells its acceleration limits of all that it finds. */
export const lookAheadOf = definePart((traffic) => {
  const { Body, Driver, Drive, Way, Request, Sideways } = traffic;
  const { tracks, bends, order, passages, marks, sweptMovers, step } = traffic;
  const { mostSetback } = traffic.gates;
  const { followVehicle } = leadersOf(traffic);
  const { heedForks, heedTails, heedZones, heedZebras } = junctionHeedingOf(traffic);
  const { distanceToGate } = grantsOf(traffic);
  const limits = accelerationLimitsOf(traffic);
  /** Of the vehicle at hand. `range` is in metres. */
  const sight = { range: UNSET_FLOAT, isTimed: false, pace: UNSET_FLOAT };
  const manoeuvres = manoeuvresOf(traffic);
  const offLane = offLaneOf(traffic);
  const { overlays } = traffic;
  const { heedOverlays } = overlayHeedingOf(traffic);

  /** One that `isTimed` has its speed from a scenario, and slows for no limit or bend. One with a `pace` slows no further for a limit. */
  function run(vehicle: Entity, isTimed: boolean, pace: number): void {
    const track = Drive.track[vehicle];
    const position = Drive.position[vehicle];
    const speed = Drive.speed[vehicle];
    const toEnd = tracks.length[track] - position;
    sight.isTimed = isTimed;
    sight.pace = pace;
    sight.range =
      heedingDistance(speed, Driver.accel[vehicle], Driver.decel[vehicle], step) +
      speed * Driver.tau[vehicle] +
      Driver.minGap[vehicle];
    let isScreened = false;
    if (track < tracks.laneCount) isScreened = alongLane(vehicle, track, Drive.ahead[vehicle], -position);
    if (toEnd - mostSetback < sight.range + (isScreened ? 0 : TAIL_RANGE) || track >= tracks.laneCount)
      throughJunctions(vehicle, isScreened);
    if (!isTimed && isTurningRound(traffic, vehicle))
      limits.cruise(speedOn(traffic, vehicle, passages.of.link[Way.first[vehicle]]));
    const toHalt = Way.haltAt[vehicle] - Drive.odometer[vehicle];
    if (toHalt < sight.range) limits.stopBefore(toHalt + 0.02, 0.02, NONE);
    const toHold = traffic.distanceToHold(vehicle);
    if (toHold < sight.range) limits.stopBefore(toHold, LINE_SPARE, NONE);
    if (Way.arrivalSpeed[vehicle] < Infinity) {
      limits.slowTo(
        Math.min(Way.arriveAt[vehicle] - Drive.odometer[vehicle], 10 * sight.range),
        Way.arrivalSpeed[vehicle],
      );
    }
    if (Sideways.pass[vehicle] === Pass.overdue)
      limits.stopBefore(passLimit(traffic, vehicle, Sideways.target[vehicle]) - position - 1, 3, NONE);
    if (sweptMovers.size > 0) offLane.heedSweep(vehicle);
    if (Sideways.busy[vehicle]) {
      offLane.heedStraddledLanes(vehicle);
      if (Sideways.manoeuvre[vehicle]) limits.slowTo(0, manoeuvres.speedOf(vehicle));
      else if (Sideways.parking[vehicle])
        limits.slowTo(toHalt - TURNING_IN * Body.length[vehicle], PARKING_SPEED.forward);
    }
    if (Sideways.wish[vehicle] !== NONE) offLane.lineUp(vehicle);
  }

  /** The lane starts `origin` metres from the front. True if a leader on it hides the junction at its end. */
  function alongLane(vehicle: Entity, lane: Track, nearest: Entity, origin: number): boolean {
    if (marks.most[lane]) offLane.heedMarks(vehicle, lane, origin);
    if (overlays[lane] !== undefined) heedOverlays(vehicle, lane, origin, sight.range);
    if (bends.first[lane] < bends.first[lane + 1] && !sight.isTimed) throughBends(lane, origin);
    for (let other = nearest; other !== NONE; other = Drive.ahead[other]) {
      if (other === vehicle) continue;
      let rear = Drive.position[other] - Body.length[other] * tracks.stretch[lane];
      // A tail that hangs back into the junction is met there, on its own link.
      if (rear < 0 && origin > 0) rear = hasJustChanged(traffic, other) ? rear - ASKEW : 0;
      // Beside one who is off to the side, or beside a cyclist, there may be the tail of one who is further ahead.
      const screens = !Sideways.aside[other] && !Driver.cyclist[other];
      if (origin + rear > sight.range + (screens ? 0 : TAIL_RANGE)) return true;
      if (origin + rear > sight.range) continue;
      const isInFile = !Sideways.aside[vehicle] && !Sideways.aside[other];
      if (isInFile) followVehicle(vehicle, other, origin + rear);
      else if (isFiltering(traffic, vehicle, other)) offLane.heedFiltering(vehicle, other, origin + rear);
      else if (isInTheWay(traffic, vehicle, other)) followVehicle(vehicle, other, origin + rear);
      else if (Sideways.pass[vehicle] === Pass.overdue || Sideways.pass[other] === Pass.overdue)
        offLane.keepRoomToReturn(vehicle, other, origin + rear);
      if (isInFile && screens) return Drive.position[other] < tracks.length[lane] - SCREENING;
    }
    return false;
  }

  function throughBends(lane: Track, origin: number): void {
    const { first, position, speed } = bends;
    for (let bend = first[lane]; bend < first[lane + 1]; bend++) {
      const distance = origin + position[bend];
      if (distance > sight.range) return;
      if (distance > -3) limits.slowTo(distance, speed[bend]);
    }
  }

  function slowFor(vehicle: Entity, track: Track, distance: number): void {
    let limit = speedOn(traffic, vehicle, track);
    if (sight.pace > limit) limit = Math.min(sight.pace, bendSpeed(traffic, Driver.size[vehicle], track));
    if (limit < Drive.desiredSpeed[vehicle] || limit < limits.speed + 2) limits.slowTo(distance, limit);
  }

  function throughJunctions(vehicle: Entity, startsScreened: boolean): void {
    const { link: links, later, startAt, entered } = passages.of;
    const odometer = Drive.odometer[vehicle];
    const track = Drive.track[vehicle];
    let lane = track < tracks.laneCount ? track : tracks.from[track];
    let isScreened = startsScreened;
    for (let passage = Way.next[vehicle]; passage !== NONE; passage = later[passage]) {
      const toLink = startAt[passage] - odometer;
      if (toLink - mostSetback > sight.range + TAIL_RANGE) return;
      if (!isScreened && passages.leaving[lane] > entered[passage]) heedForks(passage, toLink);
      if (toLink - mostSetback > sight.range + 6 || !overLink(vehicle, passage, toLink)) return;
      lane = tracks.to[links[passage]];
      const toLane = toLink + tracks.length[links[passage]];
      if (toLane > sight.range) return;
      if (!sight.isTimed) slowFor(vehicle, lane, toLane);
      const swing = Driver.size[vehicle] === Size.large && tracks.isUTurn[links[passage]] ? MOST_SWING : 0;
      isScreened = alongLane(vehicle, lane, order.last[lane], Math.max(0.01, toLane - swing));
    }
    if (!isScreened && passages.leaving[lane] > 0) heedTails(vehicle, lane, Way.horizonAt[vehicle] - odometer);
  }

  /** False if its booking ends on this link. */
  function overLink(vehicle: Entity, passage: Passage, toLink: number): boolean {
    const link = passages.of.link[passage];
    const grant = passages.of.grant[passage];
    if (toLink > 0 && grant !== Grant.none && !sight.isTimed) slowFor(vehicle, link, toLink);
    if (marks.most[link]) offLane.heedMarks(vehicle, link, toLink);
    if (grant !== Grant.full) limits.stopBefore(distanceToGate(passage), LINE_SPARE, Request.foe[vehicle]);
    if (passages.of.watchful[passage]) heedZones(passage, toLink);
    if (grant !== Grant.none && traffic.isWalkedOn(link)) heedZebras(passage, toLink);
    return grant === Grant.full;
  }

  return { run };
});

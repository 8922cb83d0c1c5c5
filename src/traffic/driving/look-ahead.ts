import { Pass } from "../../../components/traffic.ts";
import type { Entity } from "../../ecs/world.ts";
import { NONE } from "../../network/network.ts";
import { distanceToGate } from "../booking/grants.ts";
import { speedOn } from "../booking/timing.ts";
import { MOST_SWING, Size } from "../map/sweeps.ts";
import type { Track } from "../map/tracks.ts";
import { isInTheWay } from "../sideways/clearance.ts";
import { Grant, type Passage } from "../state/passages.ts";
import type { Traffic } from "../state/traffic.ts";
import { hasJustChanged, progressOf } from "../trips/way.ts";
import { heedForks, heedTails, heedZebras, heedZones } from "./in-junctions.ts";
import { heedingDistance } from "./kinematics.ts";
import { followVehicle, LINE_SPARE } from "./leaders.ts";
import { OffLane } from "./off-lane.ts";
import type { Pedals } from "./pedals.ts";

/** A leader this many metres before the lane's end hides what is in the junction for long enough. */
const SCREENING = 15;
/** Metres that a long vehicle's tail may hang back from the lane or link that it is on. */
const TAIL_RANGE = 20;

/** Walks a vehicle's way as far as it can matter, and tells the pedals of all that it finds. */
export class LookAhead {
  private readonly offLane: OffLane;
  /** Metres. */
  private range = 0.5;
  private isTimed = false;

  constructor(
    private readonly traffic: Traffic,
    private readonly pedals: Pedals,
  ) {
    this.offLane = new OffLane(traffic, pedals);
  }

  /** One that `isTimed` has its speed from a scenario, and slows for no limit or bend. */
  run(vehicle: Entity, isTimed: boolean): void {
    const { traffic, pedals } = this;
    const { Drive, Driver, Way, Sideways, tracks } = traffic;
    const track = Drive.track[vehicle];
    const position = Drive.position[vehicle];
    const speed = Drive.speed[vehicle];
    const toEnd = tracks.length[track] - position;
    this.isTimed = isTimed;
    this.range =
      heedingDistance(speed, Driver.accel[vehicle], Driver.decel[vehicle], traffic.step) +
      speed * Driver.tau[vehicle] +
      Driver.minGap[vehicle];
    let isScreened = false;
    if (track < tracks.laneCount) isScreened = this.alongLane(vehicle, track, Drive.ahead[vehicle], -position);
    if (toEnd < this.range + (isScreened ? 0 : TAIL_RANGE) || track >= tracks.laneCount)
      this.throughJunctions(vehicle, isScreened);
    if (Way.first[vehicle] !== Way.next[vehicle] && !isTimed) this.outOfUTurn(vehicle, Way.first[vehicle]);
    const toHalt = Way.haltAt[vehicle] - Drive.odometer[vehicle];
    if (toHalt < this.range) pedals.stopBefore(toHalt + 0.02, 0.02, NONE);
    if (Way.arrivalSpeed[vehicle] < Infinity) {
      pedals.slowTo(
        Math.min(Way.arriveAt[vehicle] - Drive.odometer[vehicle], 10 * this.range),
        Way.arrivalSpeed[vehicle],
      );
    }
    if (Sideways.pass[vehicle] === Pass.overdue) pedals.stopBefore(toEnd - 1, 3, NONE);
    if (traffic.sweptMovers.size > 0) this.offLane.heedSweep(vehicle);
    if (Sideways.busy[vehicle]) this.offLane.heedSpill(vehicle);
    if (Sideways.wish[vehicle] !== NONE) this.offLane.lineUp(vehicle);
  }

  /** The body goes on swinging round until its middle has left the link. */
  private outOfUTurn(vehicle: Entity, passage: Passage): void {
    const { traffic } = this;
    const { Body, tracks, passages } = traffic;
    const link = passages.of.link[passage];
    const isTurning =
      tracks.isUTurn[link] === 1 && progressOf(traffic, passage) < tracks.length[link] + Body.length[vehicle] / 2;
    if (isTurning) this.pedals.cruise(speedOn(traffic, vehicle, link));
  }

  /** The lane starts `origin` metres from the front. True if a leader on it hides the junction at its end. */
  private alongLane(vehicle: Entity, lane: Track, nearest: Entity, origin: number): boolean {
    const { traffic } = this;
    const { Drive, Driver, Body, Sideways, tracks, bends, marks } = traffic;
    if (marks.most[lane]) this.offLane.heedMarks(vehicle, lane, origin);
    if (bends.first[lane] < bends.first[lane + 1] && !this.isTimed) this.throughBends(lane, origin);
    for (let other = nearest; other !== NONE; other = Drive.ahead[other]) {
      if (other === vehicle) continue;
      let rear = Drive.position[other] - Body.length[other] * tracks.stretch[lane];
      // A tail that hangs back into the junction is met there, on its own link.
      if (rear < 0 && origin > 0 && !hasJustChanged(traffic, other)) rear = 0;
      // Beside one who is off to the side, or beside a cyclist, there may be the tail of one who is further ahead.
      const screens = !Sideways.aside[other] && !Driver.cyclist[other];
      if (origin + rear > this.range + (screens ? 0 : TAIL_RANGE)) return true;
      if (origin + rear > this.range) continue;
      const isInFile = !Sideways.aside[vehicle] && !Sideways.aside[other];
      if (isInFile || isInTheWay(traffic, vehicle, other))
        followVehicle(traffic, this.pedals, vehicle, other, origin + rear);
      else if (Sideways.pass[vehicle] === Pass.overdue) this.offLane.keepRoomToReturn(vehicle, other, origin + rear);
      if (isInFile && screens) return Drive.position[other] < tracks.length[lane] - SCREENING;
    }
    return false;
  }

  private throughBends(lane: Track, origin: number): void {
    const { first, position, speed } = this.traffic.bends;
    for (let bend = first[lane]; bend < first[lane + 1]; bend++) {
      const distance = origin + position[bend];
      if (distance > this.range) return;
      if (distance > -3) this.pedals.slowTo(distance, speed[bend]);
    }
  }

  private slowFor(vehicle: Entity, track: Track, distance: number): void {
    const limit = speedOn(this.traffic, vehicle, track);
    if (limit < this.traffic.Drive.desiredSpeed[vehicle] || limit < this.pedals.speed + 2)
      this.pedals.slowTo(distance, limit);
  }

  private throughJunctions(vehicle: Entity, startsScreened: boolean): void {
    const { traffic, pedals } = this;
    const { Drive, Driver, Way, tracks, order, passages } = traffic;
    const { link: links, later, startAt, entered } = passages.of;
    const odometer = Drive.odometer[vehicle];
    const track = Drive.track[vehicle];
    let lane = track < tracks.laneCount ? track : tracks.from[track];
    let isScreened = startsScreened;
    for (let passage = Way.next[vehicle]; passage !== NONE; passage = later[passage]) {
      const toLink = startAt[passage] - odometer;
      if (toLink > this.range + TAIL_RANGE) return;
      if (!isScreened && passages.leaving[lane] > entered[passage]) heedForks(traffic, pedals, passage, toLink);
      if (toLink > this.range + 6 || !this.overLink(vehicle, passage, toLink)) return;
      lane = tracks.to[links[passage]];
      const toLane = toLink + tracks.length[links[passage]];
      if (toLane > this.range) return;
      if (!this.isTimed) this.slowFor(vehicle, lane, toLane);
      const swing = Driver.size[vehicle] === Size.large && tracks.isUTurn[links[passage]] ? MOST_SWING : 0;
      isScreened = this.alongLane(vehicle, lane, order.last[lane], Math.max(0.01, toLane - swing));
    }
    if (!isScreened && passages.leaving[lane] > 0)
      heedTails(traffic, pedals, vehicle, lane, Way.horizonAt[vehicle] - odometer);
  }

  /** False if its booking ends on this link. */
  private overLink(vehicle: Entity, passage: Passage, toLink: number): boolean {
    const { traffic, pedals } = this;
    const { Request, marks, passages } = traffic;
    const link = passages.of.link[passage];
    const grant = passages.of.grant[passage];
    if (toLink > 0 && grant !== Grant.none && !this.isTimed) this.slowFor(vehicle, link, toLink);
    if (marks.most[link]) this.offLane.heedMarks(vehicle, link, toLink);
    if (grant !== Grant.full) pedals.stopBefore(distanceToGate(traffic, passage), LINE_SPARE, Request.foe[vehicle]);
    if (passages.of.watchful[passage]) heedZones(traffic, pedals, passage, toLink);
    if (grant !== Grant.none && traffic.claimedUntil[link] > traffic.time) heedZebras(traffic, pedals, passage, toLink);
    return grant === Grant.full;
  }
}

import { UNSET_FLOAT } from "../../../base/ecs/float.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { VehicleClass } from "../../../model/network/vehicle-class.ts";
import { Foot, Point } from "../map/shapes.ts";
import type { Track, Tracks } from "../map/tracks.ts";
import { highSide, lowSide } from "../position/clearance.ts";
import { MarkKind } from "../state/marks.ts";
import { Grant } from "../state/passages.ts";
import { definePart, type Traffic } from "../state/traffic.ts";

/** Metres that a body may reach over a lane's edge before those beyond take notice. */
const OVERHANG = 0.05;
/** Metres of the oncoming lane that are kept free beyond where an overtaking ends. */
export const OVERTAKING_RESERVE = 10;
/** Seconds ahead for which a vehicle that is off its lane's centre is taken to stay there. */
const SOON = 3;
/** The same for one who is on the way to it. */
const RETURNING = 1;

export function carriesVehicles({ allow }: Tracks, lane: Track): boolean {
  return (allow[lane] & ~VehicleClass.pedestrian) !== 0;
}

/** Where a vehicle is, seen from another lane. */
export class Abreast {
  lane: Track = NONE;
  /** True on an oncoming lane, where positions run the other way. */
  against = false;
  /** Of its front. */
  position = UNSET_FLOAT;
  /** The offset of its own lane's centre line, and of its two sides. */
  centre = UNSET_FLOAT;
  low = UNSET_FLOAT;
  high = UNSET_FLOAT;
  private readonly point = new Point();
  private readonly foot = new Foot();

  /** For a lane of the edge that the vehicle is on, or the oncoming one. */
  measure(traffic: Traffic, vehicle: Entity, lane: Track, against: boolean): this {
    const { Drive, tracks } = traffic;
    const { point, foot } = this;
    const track = Drive.track[vehicle];
    if (tracks.isInStep[track] && (lane === tracks.inner[track] || lane === tracks.outer[track])) {
      const centre = (tracks.width[track] + tracks.width[lane]) * (lane === tracks.inner[track] ? -0.5 : 0.5);
      return this.set(traffic, vehicle, lane, false, Drive.position[vehicle], centre);
    }
    tracks.shapes.locate(track, Drive.position[vehicle] * tracks.scale[track], point);
    tracks.shapes.project(lane, point.x, point.y, foot);
    return this.set(traffic, vehicle, lane, against, foot.along / tracks.scale[lane], foot.left * tracks.inward);
  }

  set(traffic: Traffic, vehicle: Entity, lane: Track, against: boolean, position: number, centre: number): this {
    this.lane = lane;
    this.against = against;
    this.position = position;
    this.centre = centre;
    this.low = centre + (against ? -highSide(traffic, vehicle) : lowSide(traffic, vehicle));
    this.high = centre + (against ? -lowSide(traffic, vehicle) : highSide(traffic, vehicle));
    return this;
  }
}

/** The other lanes into which a vehicle reaches. */
export const straddlingOf = definePart((traffic) => {
  const { Body, Policy, Drive, Way, Sideways, tracks, passages, marks } = traffic;
  let count = 0;
  const lanes: Abreast[] = [];

  /**
   * Fills `lanes` and returns how many there are. Looks beside its lane, and beside the next lane if it will be there soon.
   * On a link, beside the lanes at both ends.
   */
  function find(vehicle: Entity): number {
    count = 0;
    const reach = Math.max(-lowSide(traffic, vehicle), highSide(traffic, vehicle)) - OVERHANG;
    if (!Sideways.aside[vehicle] && 2 * reach <= tracks.width[Drive.track[vehicle]]) return count;
    const next = Way.next[vehicle];
    if (next === NONE) return findBeside(vehicle, Drive.track[vehicle], Drive.position[vehicle]);
    const link = passages.of.link[next];
    const progress = Drive.odometer[vehicle] - passages.of.startAt[next];
    findBeside(vehicle, tracks.from[link], tracks.length[tracks.from[link]] + progress);
    const range = Sideways.aside[vehicle] ? SOON * Drive.speed[vehicle] + 10 : RETURNING * Drive.speed[vehicle] + 3;
    const isSoon = passages.of.grant[next] === Grant.full && tracks.length[link] - progress < range;
    return isSoon ? findBeside(vehicle, tracks.to[link], progress - tracks.length[link]) : count;
  }

  /** Tells the vehicles on those lanes. */
  function mark(vehicle: Entity): void {
    if (find(vehicle) === 0) return;
    const speed = Drive.speed[vehicle];
    const length = Body.length[vehicle];
    const ordered = Policy.ordered[vehicle] ? SOON * speed : 0;
    const needed = Math.max(Sideways.passEnd[vehicle] - Drive.position[vehicle], ordered) + OVERTAKING_RESERVE / 2;
    for (let at = 0; at < count; at++) {
      const { lane, against, position, low, high } = lanes[at];
      const mark = marks.add(lane, against ? MarkKind.overtaking : MarkKind.vehicle, vehicle);
      mark.rear = position - (against ? needed : length);
      mark.front = position + (against ? length : 0);
      mark.low = low;
      mark.high = high;
      mark.speed = against ? 0 : speed;
    }
  }

  function findBeside(vehicle: Entity, own: Track, position: number): number {
    const { width, length, inner, outer, oncoming } = tracks;
    const low = lowSide(traffic, vehicle) + OVERHANG;
    const high = highSide(traffic, vehicle) - OVERHANG;
    const isOnIt = Drive.track[vehicle] === own;
    let edge = -width[own] / 2;
    for (let lane = outer[own]; lane !== NONE && low < edge; lane = outer[lane]) {
      add(vehicle, isOnIt, lane, false, position, width[lane] / 2 - edge);
      edge -= width[lane];
    }
    edge = width[own] / 2;
    let lane = own;
    for (; inner[lane] !== NONE && oncoming[lane] === NONE && high > edge; edge += width[lane]) {
      lane = inner[lane];
      add(vehicle, isOnIt, lane, false, position, -edge - width[lane] / 2);
    }
    lane = oncoming[lane];
    if (high > edge && lane !== NONE) add(vehicle, isOnIt, lane, true, length[lane] - position, edge + width[lane] / 2);
    return count;
  }

  /** Beside the lane that it is on, the place is measured. Elsewhere the estimate given is taken. */
  function add(
    vehicle: Entity,
    isMeasured: boolean,
    lane: Track,
    against: boolean,
    position: number,
    centre: number,
  ): void {
    if (!carriesVehicles(tracks, lane)) return;
    if (count === lanes.length) lanes.push(new Abreast());
    const there = lanes[count++];
    if (isMeasured) there.measure(traffic, vehicle, lane, against);
    else there.set(traffic, vehicle, lane, against, position, centre);
  }

  return { lanes, find, mark };
});

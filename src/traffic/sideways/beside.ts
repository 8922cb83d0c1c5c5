import { Pass } from "../../../components/traffic.ts";
import type { Entity } from "../../ecs/world.ts";
import { NONE } from "../../network/network.ts";
import { VehicleClass } from "../../network/vehicle-class.ts";
import { Foot, Point } from "../map/shapes.ts";
import type { Track, Tracks } from "../map/tracks.ts";
import { MarkKind } from "../state/marks.ts";
import type { Traffic } from "../state/traffic.ts";
import { highSide, lowSide } from "./clearance.ts";

/** Metres that a body may reach over a lane's edge before those beyond take notice. */
const OVERHANG = 0.05;
/** Metres of the oncoming lane that are kept free beyond where an overtaking ends. */
export const OVERTAKING_RESERVE = 12;

export function carriesVehicles({ allow }: Tracks, lane: Track): boolean {
  return (allow[lane] & ~VehicleClass.pedestrian) !== 0;
}

/** Where a vehicle is, seen from another lane. */
export class Abreast {
  lane: Track = NONE;
  /** True on an oncoming lane, where positions run the other way. */
  against = false;
  /** Of its front. */
  position = 0.5;
  /** The offset of its own lane's centre line, and of its two sides. */
  centre = 0.5;
  low = 0.5;
  high = 0.5;
  private readonly point = new Point();
  private readonly foot = new Foot();

  measure(traffic: Traffic, vehicle: Entity, lane: Track, against: boolean): this {
    const { Drive, tracks } = traffic;
    const { point, foot } = this;
    const track = Drive.track[vehicle];
    if (
      track < tracks.laneCount &&
      tracks.isInStep[track] &&
      (lane === tracks.inner[track] || lane === tracks.outer[track])
    ) {
      this.position = Drive.position[vehicle];
      this.centre = (tracks.width[track] + tracks.width[lane]) * (lane === tracks.inner[track] ? -0.5 : 0.5);
    } else {
      tracks.shapes.locate(track, Drive.position[vehicle] * tracks.scale[track], point);
      tracks.shapes.project(lane, point.x, point.y, foot);
      this.position = foot.along / tracks.scale[lane];
      this.centre = foot.left * tracks.inward;
    }
    this.lane = lane;
    this.against = against;
    this.low = this.centre + (against ? -highSide(traffic, vehicle) : lowSide(traffic, vehicle));
    this.high = this.centre + (against ? -lowSide(traffic, vehicle) : highSide(traffic, vehicle));
    return this;
  }
}

/** The other lanes into which a vehicle reaches. */
export class Spill {
  count = 0;
  readonly lanes: Abreast[] = [];

  constructor(private readonly traffic: Traffic) {}

  find(vehicle: Entity): this {
    const { Drive, tracks } = this.traffic;
    const track = Drive.track[vehicle];
    this.count = 0;
    if (track < tracks.laneCount) {
      this.findBeside(vehicle, track);
    } else {
      this.findBeside(vehicle, tracks.from[track]);
      this.findBeside(vehicle, tracks.to[track]);
    }
    return this;
  }

  /** Tells the vehicles on those lanes. */
  mark(vehicle: Entity): void {
    const { Drive, Body, Sideways, marks } = this.traffic;
    const speed = Drive.speed[vehicle];
    const length = Body.length[vehicle];
    const remaining =
      Sideways.pass[vehicle] === Pass.underWay ? Sideways.passEnd[vehicle] - Drive.position[vehicle] : 0;
    this.find(vehicle);
    for (let at = 0; at < this.count; at++) {
      const { lane, against, position, low, high } = this.lanes[at];
      const mark = marks.add(lane, against ? MarkKind.overtaking : MarkKind.vehicle, vehicle);
      mark.rear = position - (against ? Math.max(remaining, 1.5 * speed) + OVERTAKING_RESERVE / 2 : length);
      mark.front = position + (against ? length : 0);
      mark.low = low;
      mark.high = high;
      mark.speed = against ? 0 : speed;
    }
  }

  private findBeside(vehicle: Entity, own: Track): void {
    const { traffic } = this;
    const { width, inner, outer, oncoming } = traffic.tracks;
    const low = lowSide(traffic, vehicle) + OVERHANG;
    const high = highSide(traffic, vehicle) - OVERHANG;
    let edge = -width[own] / 2;
    for (let lane = outer[own]; lane !== NONE && low < edge; lane = outer[lane]) {
      this.add(vehicle, lane, false);
      edge -= width[lane];
    }
    edge = width[own] / 2;
    let lane = own;
    for (; inner[lane] !== NONE && high > edge; edge += width[lane]) {
      lane = inner[lane];
      this.add(vehicle, lane, false);
    }
    if (high > edge && oncoming[lane] !== NONE) this.add(vehicle, oncoming[lane], true);
  }

  private add(vehicle: Entity, lane: Track, against: boolean): void {
    if (!carriesVehicles(this.traffic.tracks, lane)) return;
    if (this.count === this.lanes.length) this.lanes.push(new Abreast());
    this.lanes[this.count++].measure(this.traffic, vehicle, lane, against);
  }
}

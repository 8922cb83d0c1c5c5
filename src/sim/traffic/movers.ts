import { hasComponent } from "bitecs";
import Flatbush from "flatbush";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { type Box, reachAlong } from "../../base/geometry/box.ts";
import { boundsOf } from "../../base/geometry/polyline.ts";
import { LEVEL_GAP } from "../../model/network/lane-finder.ts";
import { NONE } from "../../model/network/network.ts";
import { isOnRoad } from "../../model/walks/legs.ts";
import { roadUserBox } from "../contact/outlines.ts";
import { parkedVehiclesOf } from "../contact/parked.ts";
import type { World } from "../world/world.ts";
import { Foot } from "./map/shapes.ts";
import type { Track } from "./map/tracks.ts";
import { carriesVehicles } from "./sideways/beside.ts";
import { type Mark, MarkKind } from "./state/marks.ts";
import { type Traffic, trafficOf } from "./state/traffic.ts";
import { wideTurnsOf } from "./wide-turns.ts";

/** Drivers expect a free mover to go straight on for this many seconds, which they look at in so many parts. */
const FORECAST = { seconds: 2.5, parts: 10 };
/** The sine of the angle from which a mover crosses a track rather than follows it. */
const CROSSING = 0.35;
/** One who follows it is expected to keep up their sideways speed for so long, less the m/s that are just a wobble. */
const VEERING = { seconds: 2, wobble: 0.3 };
/** Metres beyond a track's edge within which a mover is of concern: on a link, and on a lane, where it is owed clearance. */
const NOTICE = { link: 0.1, lane: 2.5 };
/** Seconds before the end of a bike lane from which drivers let its rider in, and the m/s below which the rider is not coming. */
const MERGING = { seconds: 2, speed: 1 };

/** Shows on the tracks where those are, and are about to be, who keep to no track and book nothing. */
export class MoverMarker {
  private readonly driven: Track[] = [];
  private readonly index: Flatbush | undefined;
  private readonly foot = new Foot();
  private parkedVersion = 0;
  /** Parked vehicles beside a link, which has marks only while somebody is coming. */
  private parkedAtLinks: { mover: Entity; body: Box; link: Track }[] = [];

  constructor(private readonly traffic: Traffic) {
    const { tracks } = traffic;
    for (let track = 0; track < tracks.length.length; track++) {
      if (tracks.isDriven(track) && carriesVehicles(tracks, track)) this.driven.push(track);
    }
    if (this.driven.length === 0) return;
    this.index = new Flatbush(this.driven.length);
    for (const track of this.driven) {
      const { minX, minY, maxX, maxY } = boundsOf(tracks.lines[track]);
      const half = tracks.width[track] / 2;
      this.index.add(minX - half, minY - half, maxX + half, maxY + half);
    }
    this.index.finish();
  }

  mark(mover: Entity): void {
    const { world } = this.traffic;
    const { Pose, OnFoot } = world.components;
    const body = roadUserBox(world, mover);
    // Nobody pulls out for a person on the pavement.
    const isBehindKerb =
      hasComponent(world, mover, OnFoot) &&
      !isOnRoad(world.scenario.network, { x: body.x, y: body.y, z: Pose.z[mover] }, body.halfWidth);
    for (const track of this.tracksNear(mover, body)) this.markTrack(mover, body, track, isBehindKerb);
  }

  /** Before any other. Their marks on lanes are kept from step to step. */
  markParked(): void {
    const { world, marks, tracks } = this.traffic;
    const parked = parkedVehiclesOf(world);
    if (parked.version !== this.parkedVersion) {
      this.parkedVersion = parked.version;
      this.parkedAtLinks = [];
      marks.keep(() => {
        for (const mover of parked.obstructing) {
          const body = roadUserBox(world, mover);
          for (const track of this.tracksNear(mover, body)) {
            if (track < tracks.laneCount) this.markTrack(mover, body, track, false);
            else this.parkedAtLinks.push({ mover, body, link: track });
          }
        }
      });
    }
    for (const { mover, body, link } of this.parkedAtLinks) this.markTrack(mover, body, link, false);
  }

  private tracksNear(mover: Entity, { x, y, halfLength }: Box): Track[] {
    const range = Math.abs(this.traffic.Motion.speed[mover]) * FORECAST.seconds + halfLength + NOTICE.lane;
    return this.index?.search(x - range, y - range, x + range, y + range).map((hit) => this.driven[hit]) ?? [];
  }

  private markTrack(mover: Entity, body: Box, track: Track, isBehindKerb: boolean): void {
    const { traffic, foot } = this;
    const { tracks, world } = traffic;
    const { Pose, Motion } = world.components;
    if (track >= tracks.laneCount && traffic.passages.firstOn[track] === NONE) return;
    tracks.shapes.project(track, body.x, body.y, foot);
    if (Math.abs(foot.z - Pose.z[mover]) > LEVEL_GAP) return;
    const isLane = track < tracks.laneCount;
    if (!isLane) wideTurnsOf(traffic).guard(mover, body, track);
    const speed = Motion.speed[mover];
    const along = speed * (body.cos * foot.cos + body.sin * foot.sin);
    const sine = body.sin * foot.cos - body.cos * foot.sin;
    const isCrossing = Math.abs(sine) > CROSSING;
    const isVeering = along > 0 && !isCrossing;
    const veer = isVeering
      ? Math.sign(sine) * Math.max(0, speed * Math.abs(sine) - VEERING.wobble) * VEERING.seconds
      : 0;
    if (isVeering && along > MERGING.speed) this.askToMerge(mover, body, track, along);
    const nearing = veer * foot.left < 0 ? Math.abs(veer) : 0;
    if (!isBehindKerb && this.touches(body, track, nearing + (isLane ? NOTICE.lane : NOTICE.link))) {
      const mark = traffic.marks.add(track, MarkKind.mover, mover);
      this.place(mark, body);
      mark.low += Math.min(0, veer * tracks.inward);
      mark.high += Math.max(0, veer * tracks.inward);
      mark.speed = Math.max(0, along) / tracks.scale[track];
      // One who comes toward the traffic is taken to be where they will soon be, too.
      mark.rear += Math.min(0, along) * FORECAST.seconds;
    }
    const isInReach = Math.abs(foot.left) < speed * FORECAST.seconds + body.halfLength + tracks.width[track] / 2;
    if (speed > 0.3 && isInReach && (isCrossing || !isLane)) this.forecast(mover, body, track);
  }

  /** Drivers who can still do so in comfort stay behind a rider whose bike lane runs out into theirs. */
  private askToMerge(mover: Entity, body: Box, link: Track, speed: number): void {
    const { tracks, marks } = this.traffic;
    const { along, left } = this.foot;
    const outward = -left * tracks.inward;
    const isBeside = outward > 0 && outward < tracks.cycling.mergingFrom[link];
    if (!isBeside || along < -speed * MERGING.seconds || along > tracks.shapes.length[link]) return;
    const mark = marks.add(link, MarkKind.wish, mover);
    this.place(mark, body);
    mark.speed = speed / tracks.scale[link];
  }

  /** Whether the body whose centre was projected last lies within `margin` of the track. */
  private touches(body: Box, track: Track, margin: number): boolean {
    const { foot } = this;
    const { width, shapes } = this.traffic.tracks;
    const reach = reachAlong(body, foot.cos, foot.sin);
    const isLevel = foot.along > -reach && foot.along < shapes.length[track] + reach;
    return isLevel && Math.abs(foot.left) - reachAlong(body, -foot.sin, foot.cos) < width[track] / 2 + margin;
  }

  private place(mark: Mark, body: Box): void {
    const { foot } = this;
    const { scale, inward } = this.traffic.tracks;
    const reach = reachAlong(body, foot.cos, foot.sin);
    const across = reachAlong(body, -foot.sin, foot.cos);
    mark.rear = (foot.along - reach) / scale[mark.track];
    mark.front = (foot.along + reach) / scale[mark.track];
    mark.low = foot.left * inward - across;
    mark.high = foot.left * inward + across;
  }

  private forecast(mover: Entity, body: Box, track: Track): void {
    const { traffic, foot } = this;
    const { Motion } = traffic.world.components;
    const speed = Motion.speed[mover];
    const braking = Math.min(0, Motion.acceleration[mover]);
    const later = roadUserBox(traffic.world, mover);
    let mark: Mark | undefined;
    for (let part = 1; part <= FORECAST.parts; part++) {
      const seconds = (part * FORECAST.seconds) / FORECAST.parts;
      if (speed + braking * seconds <= 0) return;
      const distance = seconds * (speed + 0.5 * braking * seconds);
      later.x = body.x + body.cos * distance;
      later.y = body.y + body.sin * distance;
      traffic.tracks.shapes.project(track, later.x, later.y, foot);
      if (Math.abs(body.cos * foot.sin - body.sin * foot.cos) < CROSSING || !this.touches(later, track, -0.3)) continue;
      const rear = mark?.rear ?? Infinity;
      const front = mark?.front ?? -Infinity;
      if (!mark) {
        mark = traffic.marks.add(track, MarkKind.forecast, mover);
        mark.due = seconds;
        mark.speed = 0;
      }
      this.place(mark, later);
      mark.rear = Math.min(rear, mark.rear);
      mark.front = Math.max(front, mark.front);
      mark.high = traffic.tracks.width[track] / 2;
      mark.low = -mark.high;
    }
  }
}

export const moverMarkerOf = defineResource((world: World) => new MoverMarker(trafficOf(world)));

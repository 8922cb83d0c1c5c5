import { Activity } from "../../components/traffic.ts";
import { defineResource, type Entity } from "../ecs/world.ts";
import { wrapAngle } from "../geometry/angles.ts";
import { clamp } from "../geometry/scalar.ts";
import { NONE } from "../network/network.ts";
import { NEAR_RANGE, type World } from "../simulation/world.ts";
import { Glides } from "./glides.ts";
import { Point } from "./map/shapes.ts";
import { axleDistance, swingOut } from "./map/sweeps.ts";
import type { Track } from "./map/tracks.ts";
import { isNarrow } from "./sideways/clearance.ts";
import { type Traffic, trafficOf } from "./state/traffic.ts";
import { publishPlace } from "./trips/publish.ts";
import { tripOf } from "./trips/way.ts";
import { watchedPlaces } from "./watchers.ts";

const GRAVITY = 9.81;
/** The wheelbase as a share of the length. */
const WHEELBASE = 0.6;
/** Seconds over which steering and lean follow the path's curvature, which jumps at each corner of a polyline. */
const EASING = 0.25;
const MOST = { steer: 0.7, lean: 0.5 };
/** m/s at which a vehicle and a watcher may close in on each other. */
const CLOSING_SPEED = 80;

/** Turns places on tracks into poses. The front and the rear axle both lie on the path, so heading never jumps. */
export class Poser {
  /** The vehicles that someone may see before the next traffic step. */
  private readonly near: Entity[] = [];
  private readonly path: Track[] = [];
  private readonly front = new Point();
  private readonly axle = new Point();
  /** Offsets are square to the line from here to the front. */
  private readonly behind = new Point();
  /** By entity: 1 if it was posed in the previous tick. */
  private wasNear = new Uint8Array(0);

  private readonly glides: Glides;

  constructor(private readonly traffic: Traffic) {
    this.glides = new Glides(traffic);
  }

  /** On a traffic step. */
  poseAll(tickSeconds: number): void {
    const { traffic, near } = this;
    const { world, Drive, step } = traffic;
    const { Pose } = world.components;
    if (this.wasNear.length < traffic.end) this.wasNear = new Uint8Array(world.capacity);
    for (const vehicle of near) this.wasNear[vehicle] = 1;
    near.length = 0;
    const places = watchedPlaces(world);
    const range = NEAR_RANGE + CLOSING_SPEED * step;
    for (let vehicle = 0; vehicle < traffic.end; vehicle++) {
      const since = this.wasNear[vehicle] ? tickSeconds : step;
      this.wasNear[vehicle] = 0;
      if (Drive.activity[vehicle] === Activity.none) continue;
      this.pose(vehicle, 0, since);
      for (let at = 0; at < places.length; at++) {
        const dx = Pose.x[vehicle] - places[at].x;
        const dy = Pose.y[vehicle] - places[at].y;
        if (dx * dx + dy * dy > range * range) continue;
        near.push(vehicle);
        break;
      }
    }
  }

  /** On the ticks between. Each vehicle keeps its acceleration until the next step. */
  poseNear(tickSeconds: number): void {
    const { world, Drive, time } = this.traffic;
    for (const vehicle of this.near) {
      if (Drive.activity[vehicle] !== Activity.none) this.pose(vehicle, world.time - time, tickSeconds);
    }
  }

  /** Fills `path` with the tracks under the body and ahead of it, and returns where the front's track is in it. */
  private tracePath(vehicle: Entity): number {
    const { Drive, Way, tracks, passages } = this.traffic;
    const { link, later } = passages.of;
    const { path } = this;
    path.length = 0;
    let passage = Way.first[vehicle];
    for (; passage !== Way.next[vehicle]; passage = later[passage])
      path.push(tracks.from[link[passage]], link[passage]);
    const track = Drive.track[vehicle];
    const index = path.length + (track < tracks.laneCount ? 0 : 1);
    path.push(track < tracks.laneCount ? track : tracks.from[track]);
    for (; passage !== NONE; passage = later[passage]) path.push(link[passage], tracks.to[link[passage]]);
    return index;
  }

  /** Finds the front and the rear axle on the centre line. The position may lie beyond the vehicle's track. */
  private locate(vehicle: Entity, position: number, base: number): void {
    const { traffic, path } = this;
    const { tracks } = traffic;
    let index = this.tracePath(vehicle);
    while (position > tracks.length[path[index]] && index + 1 < path.length) position -= tracks.length[path[index++]];
    const along = position * tracks.scale[path[index]];
    tracks.shapes.locate(path[index], along, this.front);
    tracks.shapes.locateOnPath(path, index, along - base, this.axle);
    const hasChanged = index > 0 && path[index] < tracks.laneCount && tracks.to[path[index - 1]] !== path[index];
    // One who changed lanes with the tail in a junction is offset square to the new lane, not to the body.
    if (hasChanged) tracks.shapes.locate(path[index], along - base, this.behind);
    else this.behind.set(this.axle);
    publishPlace(traffic, vehicle, path[index], position);
  }

  /** Poses it as it is `elapsed` seconds after the latest step, and `since` seconds after its last pose. */
  private pose(vehicle: Entity, elapsed: number, since: number): void {
    const { Drive, Motion } = this.traffic;
    const gained = Math.max(Drive.acceleration[vehicle] * elapsed, -Drive.speed[vehicle]);
    const position = Drive.position[vehicle] + elapsed * (Drive.speed[vehicle] + 0.5 * gained);
    Motion.speed[vehicle] = Drive.speed[vehicle] + gained;
    if (!this.glides.follow(vehicle, position)) this.poseInFull(vehicle, position, elapsed, since);
  }

  private poseInFull(vehicle: Entity, position: number, elapsed: number, since: number): void {
    const { traffic, front, axle } = this;
    const { Drive, Body, Sideways, Motion, LanePlace, tracks, world } = traffic;
    const { Pose } = world.components;
    const base = axleDistance(Body.length[vehicle]);
    this.locate(vehicle, position, base);
    const dx = front.x - axle.x;
    const dy = front.y - axle.y;
    const chord = Math.sqrt(dx * dx + dy * dy) || 1;
    const drifting = Sideways.busy[vehicle] ? elapsed : 0;
    const left = (Sideways.offset[vehicle] + Sideways.rate[vehicle] * drifting) * tracks.inward;
    const tailLeft = (Sideways.tail[vehicle] + Sideways.tailRate[vehicle] * drifting) * tracks.inward;
    const yaw = (left - tailLeft) / base;
    const heading = Math.atan2(dy + dx * yaw, dx - dy * yaw);
    const isNew = elapsed === 0 && Drive.odometer[vehicle] === 0 && tripOf(traffic, vehicle).depart === world.time;
    const speed = Motion.speed[vehicle];
    if (!isNew && speed > 0.2) this.steer(vehicle, wrapAngle(heading - Pose.heading[vehicle]) / since, speed, since);
    else if (speed <= 0.2) world.components.Steering.lean[vehicle] *= EASING / (EASING + since);
    const alongX = front.x - this.behind.x;
    const alongY = front.y - this.behind.y;
    const reach = left / (Math.sqrt(alongX * alongX + alongY * alongY) || 1);
    const swing = swingOut(chord, base) / chord;
    Pose.x[vehicle] = front.x - alongY * reach + dx * swing;
    Pose.y[vehicle] = front.y + alongX * reach + dy * swing;
    Pose.z[vehicle] = front.z;
    Pose.heading[vehicle] = heading;
    Pose.pitch[vehicle] = front.z === axle.z ? 0 : Math.atan2(front.z - axle.z, chord);
    LanePlace.lateral[vehicle] = left;
    if (elapsed === 0) this.glides.begin(vehicle, position, base);
  }

  private steer(vehicle: Entity, yawRate: number, speed: number, since: number): void {
    const { traffic } = this;
    const { steer, lean } = traffic.world.components.Steering;
    const share = since / (EASING + since);
    const wheels = clamp((yawRate * WHEELBASE * traffic.Body.length[vehicle]) / speed, -MOST.steer, MOST.steer);
    steer[vehicle] += (wheels - steer[vehicle]) * share;
    if (!isNarrow(traffic, vehicle)) return;
    lean[vehicle] += (clamp(Math.atan((yawRate * speed) / GRAVITY), -MOST.lean, MOST.lean) - lean[vehicle]) * share;
  }
}

export const poserOf = defineResource((world: World) => new Poser(trafficOf(world)));

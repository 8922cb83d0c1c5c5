import { Activity, Manoeuvre } from "../../../components/traffic.ts";
import { UNSET_FLOAT } from "../../base/ecs/float.ts";
import type { Entity } from "../../base/ecs/world.ts";
import { NONE } from "../../model/network/network.ts";
import { NEAR_RANGE } from "../world/world.ts";
import { Bearing, Point } from "./map/shapes.ts";
import { axleDistance, swingOut } from "./map/sweeps.ts";
import type { Track } from "./map/tracks.ts";
import { publishPlace } from "./position/publish.ts";
import { definePart } from "./state/traffic.ts";
import { watchedPlaces } from "./state/watchers.ts";
import { wheelsOf } from "./wheels.ts";

/** m/s at which a vehicle and a watcher may close in on each other. */
export const CLOSING_SPEED = 80;

/**
 * Turns places on tracks into poses. The front and the rear axle both lie on the path, so heading never jumps. A pose owes
 * nothing to an earlier one, so whom anybody has looked at, and when, changes no result.
 */
export const poserOf = definePart((traffic) => {
  const { Body, Motion, LanePlace, Drive, Way, Sideways, world, tracks, passages, step } = traffic;
  const { Pose } = world.components;
  /** The vehicles that someone may see before the next traffic step. */
  const near: Entity[] = [];
  /** Written over and never emptied, which would allocate. `reached` is where the front is on the last track that counts. */
  const path: Track[] = [];
  const reached = { position: UNSET_FLOAT };
  const front = new Point();
  const axle = new Point();
  /** Offsets are square to the line from here to the front. */
  const behind = new Point();
  const straight = new Bearing();
  const wheels = wheelsOf(traffic);

  /** Each as it was on the latest traffic step. */
  function poseAll(): void {
    for (let vehicle = traffic.first; vehicle < traffic.end; vehicle++)
      if (Drive.activity[vehicle] !== Activity.none) pose(vehicle, 0);
  }

  /** On a traffic step: poses all, with their steering, and notes whom to pose until the next. */
  function showAll(): void {
    near.length = 0;
    const places = world.settings.tickPosesWanted ? watchedPlaces(world) : [];
    const range = NEAR_RANGE + CLOSING_SPEED * step;
    for (let vehicle = traffic.first; vehicle < traffic.end; vehicle++) {
      if (Drive.activity[vehicle] === Activity.none) continue;
      pose(vehicle, 0);
      wheels.turn(vehicle);
      for (let at = 0; at < places.length; at++) {
        const dx = Pose.x[vehicle] - places[at].x;
        const dy = Pose.y[vehicle] - places[at].y;
        if (dx * dx + dy * dy > range * range) continue;
        near.push(vehicle);
        break;
      }
    }
  }

  /** On the ticks between. */
  function showNear(): void {
    const elapsed = world.time - traffic.time;
    for (const vehicle of near) {
      if (Drive.activity[vehicle] === Activity.none) continue;
      pose(vehicle, elapsed);
      wheels.blend(vehicle, elapsed);
    }
  }

  /** Fills `path` with the tracks under the body, up to the one that the front has reached. Returns where that is in it. */
  function tracePath(vehicle: Entity, position: number): number {
    const { link, later } = passages.of;
    const track = Drive.track[vehicle];
    let index = 0;
    let passage = Way.first[vehicle];
    for (; passage !== Way.next[vehicle]; passage = later[passage]) {
      path[index++] = tracks.from[link[passage]];
      path[index++] = link[passage];
    }
    if (track >= tracks.laneCount) path[index++] = tracks.from[track];
    path[index] = track;
    while (position > tracks.length[path[index]] && passage !== NONE) {
      const isOnLink = path[index] >= tracks.laneCount;
      position -= tracks.length[path[index++]];
      path[index] = isOnLink ? tracks.to[link[passage]] : link[passage];
      if (isOnLink) passage = later[passage];
    }
    reached.position = position;
    return index;
  }

  /** Finds the front and the rear axle on the centre line. The position may lie beyond the vehicle's track. */
  function locate(vehicle: Entity, position: number, base: number): void {
    const index = tracePath(vehicle, position);
    const along = reached.position * tracks.scale[path[index]];
    tracks.shapes.locate(path[index], along, front);
    tracks.shapes.locateOnPath(path, index, Math.min(along - base, tracks.shapes.length[path[index]]), axle);
    const hasChanged = index > 0 && path[index] < tracks.laneCount && tracks.to[path[index - 1]] !== path[index];
    // One who changed lanes with the tail in a junction is offset square to the new lane, not to the body.
    if (hasChanged) tracks.shapes.locate(path[index], along - base, behind);
    else behind.set(axle);
    publishPlace(traffic, vehicle, path[index], reached.position);
  }

  /** Poses it as it is `elapsed` seconds after the latest step. It keeps its acceleration until the next. */
  function pose(vehicle: Entity, elapsed: number): void {
    const gained = Math.max(Drive.acceleration[vehicle] * elapsed, -Drive.speed[vehicle]);
    let position = Drive.position[vehicle] + elapsed * (Drive.speed[vehicle] + 0.5 * gained);
    Motion.speed[vehicle] = Drive.speed[vehicle] + gained;
    if (Sideways.manoeuvre[vehicle] === Manoeuvre.backIn) {
      position += Sideways.overrun[vehicle] + elapsed * Sideways.overrunRate[vehicle];
      Motion.speed[vehicle] = Sideways.overrunRate[vehicle];
    }
    const base = axleDistance(Body.length[vehicle]);
    if (!poseOnStraight(vehicle, position, base)) poseInFull(vehicle, position, base, elapsed);
  }

  /** The short way, for the many who keep their line on a straight piece of a lane. False for any other. */
  function poseOnStraight(vehicle: Entity, position: number, base: number): boolean {
    const track = Drive.track[vehicle];
    const offset = Sideways.offset[vehicle];
    if (track >= tracks.laneCount || Sideways.busy[vehicle] || Math.abs(offset - Sideways.tail[vehicle]) > 1e-6)
      return false;
    const along = position * tracks.scale[track];
    if (!tracks.shapes.locateOnStraight(track, along - base, along, straight)) return false;
    const left = offset * tracks.inward;
    Pose.x[vehicle] = straight.x - straight.sin * left;
    Pose.y[vehicle] = straight.y + straight.cos * left;
    Pose.z[vehicle] = straight.z;
    Pose.heading[vehicle] = straight.heading;
    Pose.pitch[vehicle] = 0;
    LanePlace.lane[vehicle] = track;
    LanePlace.position[vehicle] = position * tracks.stated[track];
    LanePlace.lateral[vehicle] = left;
    return true;
  }

  function poseInFull(vehicle: Entity, position: number, base: number, elapsed: number): void {
    locate(vehicle, position, base);
    const dx = front.x - axle.x;
    const dy = front.y - axle.y;
    const chord = Math.sqrt(dx * dx + dy * dy) || 1;
    const drifting = Sideways.busy[vehicle] ? elapsed : 0;
    const left = (Sideways.offset[vehicle] + Sideways.rate[vehicle] * drifting) * tracks.inward;
    const tailLeft = (Sideways.tail[vehicle] + Sideways.tailRate[vehicle] * drifting) * tracks.inward;
    const yaw = (left - tailLeft) / base;
    const alongX = front.x - behind.x;
    const alongY = front.y - behind.y;
    const reach = left / (Math.sqrt(alongX * alongX + alongY * alongY) || 1);
    const swing = swingOut(chord, base) / chord;
    Pose.x[vehicle] = front.x - alongY * reach + dx * swing;
    Pose.y[vehicle] = front.y + alongX * reach + dy * swing;
    Pose.z[vehicle] = front.z;
    Pose.heading[vehicle] = Math.atan2(dy + dx * yaw, dx - dy * yaw);
    Pose.pitch[vehicle] = front.z === axle.z ? 0 : Math.atan2(front.z - axle.z, chord);
    LanePlace.lateral[vehicle] = left;
  }

  return { pose, poseAll, showAll, showNear };
});

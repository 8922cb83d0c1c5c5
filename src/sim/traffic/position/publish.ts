import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import type { Track } from "../map/tracks.ts";
import type { Traffic } from "../state/traffic.ts";

/** Writes a place on a track as a place on one of the network's lanes. */
export function publishPlace({ tracks, LanePlace }: Traffic, vehicle: Entity, track: Track, position: number): void {
  const { via, length } = tracks;
  let lane = track;
  if (track >= tracks.laneCount) {
    lane = via[track] === NONE ? tracks.from[track] : via[track];
    if (via[track] === NONE) position = Infinity;
    for (; via[lane] !== NONE && position > length[lane]; lane = via[lane]) position -= length[lane];
  }
  LanePlace.lane[vehicle] = lane;
  LanePlace.position[vehicle] = Math.min(position, length[lane]) * tracks.stated[lane];
}

/** Brings up to date the components that all road users have, except the pose. */
export function publish(traffic: Traffic, vehicle: Entity): void {
  const { Drive, Sideways, Motion, LanePlace, tracks } = traffic;
  publishPlace(traffic, vehicle, Drive.track[vehicle], Drive.position[vehicle]);
  LanePlace.lateral[vehicle] = Sideways.offset[vehicle] * tracks.inward;
  Motion.speed[vehicle] = Drive.speed[vehicle];
}

import type { Entity } from "../../../base/ecs/world.ts";
import { timeToCover } from "../following/kinematics.ts";
import { Size } from "../map/sweeps.ts";
import type { Track } from "../map/tracks.ts";
import type { Traffic } from "../state/traffic.ts";

/** The share of its acceleration that a vehicle is trusted to use. */
const CAUTION = 0.85;
/** m/s at which a large vehicle turns round. */
const LARGE_U_TURN = 2;

/** The most that the curvature of a link allows a vehicle of some `Size`, in m/s. */
export function bendSpeed({ tracks, bends }: Traffic, size: number, link: Track): number {
  return size === Size.large && tracks.isUTurn[link] ? LARGE_U_TURN : bends.linkSpeed[link];
}

/** The speed that a driver likes on a track, in m/s. */
export function speedOn(traffic: Traffic, vehicle: Entity, track: Track): number {
  const { Driver, tracks } = traffic;
  const bend = bendSpeed(traffic, Driver.size[vehicle], track);
  return Math.min(tracks.speed[track] * Driver.speedFactor[vehicle], Driver.topSpeed[vehicle], bend);
}

/** Seconds that it takes at most to cover a distance that ends on a link, if nothing holds it up. */
export function latestTime(traffic: Traffic, vehicle: Entity, link: Track, distance: number): number {
  const { Drive, Driver } = traffic;
  return timeToCover(distance, Drive.speed[vehicle], CAUTION * Driver.accel[vehicle], speedOn(traffic, vehicle, link));
}

/** Seconds that it takes at least. */
export function earliestTime(traffic: Traffic, vehicle: Entity, link: Track, distance: number): number {
  const { Drive, Driver } = traffic;
  const speed = Drive.speed[vehicle];
  return timeToCover(distance, speed, Driver.accel[vehicle], Math.max(speed, speedOn(traffic, vehicle, link)));
}

/** Whether it stands or crawls, and is not moving off. */
export function isStalled({ Drive }: Traffic, vehicle: Entity): boolean {
  return Drive.speed[vehicle] < 1 && Drive.acceleration[vehicle] < 0.2;
}

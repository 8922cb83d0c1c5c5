import type { Entity } from "../../../base/ecs/world.ts";
import type { PathPlace } from "../../../base/geometry/path.ts";
import type { World } from "../../world/world.ts";
import type { Member, Stream } from "./stream.ts";

// Where the members of a stream are, and when the gaps between them get to a spot on its path.

/** Metres, and the share of those driven, by which an odometer may be off the path. */
const DRIFT = { metres: 15, share: 0.1 };
/** m/s, below which nobody can tell when a vehicle will come. */
export const STANDING = 0.3;

export interface Sighting {
  member: Member;
  entity: Entity;
  /** Metres along the stream's path, and to its left. */
  front: number;
  rear: number;
  lateral: number;
  speed: number;
}

/** The gap behind a member, or the one before the first. */
export interface PassingGap {
  leader?: Member;
  /** Seconds from now, at the present speeds. Infinite for what stands, or has no vehicle at that end. */
  opensIn: number;
  closesIn: number;
  /** The vehicle that closes it, once that is on the road. */
  follower?: Sighting;
}

function placeOnPath(world: World, { way }: Stream, member: Member, entity: Entity): PathPlace {
  const { Pose, Drive } = world.components;
  const driven = Drive.odometer[entity];
  const [near, reach] = [member.enteredAt + driven, DRIFT.metres + DRIFT.share * driven];
  return way.route.path.project(Pose.x[entity], Pose.y[entity], near - reach, near + reach);
}

export function sightingsOf(world: World, stream: Stream): Sighting[] {
  return stream.members.flatMap((member) => {
    const entity = stream.entityOf(member);
    if (entity === undefined) return [];
    const { along, lateral } = placeOnPath(world, stream, member, entity);
    const speed = world.components.Motion.speed[entity];
    return { member, entity, front: along, rear: along - member.length, lateral, speed };
  });
}

function secondsTo(metres: number, speed: number): number {
  return speed < STANDING ? (metres > 0 ? Infinity : -Infinity) : metres / speed;
}

/** In the order in which they come. `gone` is the member ahead of all that are still on the road. */
export function gapsAt(world: World, stream: Stream, seen: Sighting[], spot: number, gone?: Member): PassingGap[] {
  const { way, dueAt, speed } = stream;
  const nextIn = dueAt - world.time + (spot - way.start * way.route.legs[0].scale) / speed;
  return [undefined, ...seen].map((leader, index) => {
    const follower = seen.at(index);
    return {
      leader: leader?.member ?? gone,
      opensIn: leader ? secondsTo(spot - leader.rear, leader.speed) : -Infinity,
      closesIn: follower ? secondsTo(spot - follower.front, follower.speed) : nextIn,
      follower,
    };
  });
}

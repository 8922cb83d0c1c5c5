import type { Entity } from "../../../base/ecs/world.ts";
import { type LaneIndex, NONE } from "../../../model/network/network.ts";
import type { World } from "../../world/world.ts";
import type { Track } from "../map/tracks.ts";
import type { LanePlan } from "../state/lane-plan.ts";
import { isBuiltInVehicle, type Traffic, trafficOf } from "../state/traffic.ts";
import { chooseLink, itineraryOf } from "./way.ts";

/** Adds to `path` what a plan prefers from its last lane on, for `metres` or more. A lane change shows as the lane that it leads to. */
export function followPlan(
  traffic: Traffic,
  plan: LanePlan,
  firstLeg: number,
  path: Track[],
  metres = Infinity,
): Track[] {
  const { tracks } = traffic;
  let covered = 0;
  for (let leg = firstLeg; leg < plan.edges.length - 1 && covered < metres; leg++) {
    const lane = path[path.length - 1];
    const link = chooseLink(traffic, plan, leg, plan.costOfStaying(leg, lane) < Infinity ? lane : plan.goal(leg, lane));
    if (link === NONE) break;
    path.push(link, tracks.to[link]);
    covered += tracks.length[link] + tracks.length[tracks.to[link]];
  }
  return path;
}

/** From the track that it is on: what it has announced, then what its plan prefers. */
export function tracksAhead(traffic: Traffic, vehicle: Entity, metres?: number): Track[] {
  const { Drive, Way, tracks, passages } = traffic;
  const path = Drive.track[vehicle] < tracks.laneCount ? [Drive.track[vehicle]] : [];
  for (let passage = Way.next[vehicle]; passage !== NONE; passage = passages.of.later[passage]) {
    path.push(passages.of.link[passage], tracks.to[passages.of.link[passage]]);
  }
  return followPlan(traffic, itineraryOf(traffic, vehicle).plan, Way.lastLeg[vehicle], path, metres);
}

/** The lanes that it will drive for `metres` or more, from the one it is on, internal lanes included. Later lane changes may alter them. */
export function lanesAhead(world: World, entity: Entity, metres?: number): LaneIndex[] {
  const { LanePlace } = world.components;
  if (!isBuiltInVehicle(world, entity)) return [];
  const traffic = trafficOf(world);
  const { tracks } = traffic;
  const lanes: LaneIndex[] = [];
  for (const track of tracksAhead(traffic, entity, metres)) {
    if (track < tracks.laneCount) lanes.push(track);
    else for (const lane of tracks.linkOf(track).via) lanes.push(lane);
  }
  return lanes.slice(Math.max(0, lanes.indexOf(LanePlace.lane[entity])));
}

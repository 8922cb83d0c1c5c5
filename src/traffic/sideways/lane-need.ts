import type { Entity } from "../../ecs/world.ts";
import { NONE } from "../../network/network.ts";
import { permits } from "../../network/vehicle-class.ts";
import type { Track } from "../map/tracks.ts";
import type { Traffic } from "../state/traffic.ts";
import { tripOf } from "../trips/way.ts";

/** A change that the route needs begins this far before its lane ends, per lane to cross: seconds, and metres. */
const FORESIGHT = { seconds: 14, metres: 30 };
/** The share of that distance that a change by choice leaves in reserve, so that it is not undone at once. */
const RESERVE = 0.4;

export function foresightOf({ Drive }: Traffic, vehicle: Entity): number {
  return FORESIGHT.seconds * Drive.desiredSpeed[vehicle] + FORESIGHT.metres;
}

/** Whether markings and lane permissions let it change to a neighbour of its lane. */
export function mayChangeTo({ Drive, Driver, tracks }: Traffic, vehicle: Entity, lane: Track): boolean {
  const own = Drive.track[vehicle];
  const allowed = lane === tracks.inner[own] ? tracks.mayGoInward[own] : tracks.mayGoOutward[own];
  return lane !== NONE && permits(allowed, Driver.vehicleClass[vehicle]);
}

/** The position up to which a change to a neighbouring lane does the route no harm. */
function harmlessUntil(traffic: Traffic, vehicle: Entity, lane: Track): number {
  if (!mayChangeTo(traffic, vehicle, lane)) return -Infinity;
  const { Drive, Way, tracks } = traffic;
  const { plan, stops } = tripOf(traffic, vehicle);
  const leg = Way.leg[vehicle];
  const foresight = foresightOf(traffic, vehicle);
  if (stops.length > 0 && stops[0].leg === leg) return stops[0].endPos - (1 + RESERVE) * foresight;
  if (plan.costOfStaying(leg, lane) < plan.costOfStaying(leg, Drive.track[vehicle]) + 0.1) return Infinity;
  const across = Math.max(1, Math.abs(tracks.index[plan.goal(leg, lane)] - tracks.index[lane]));
  return plan.reach(leg, lane) - (across + RESERVE) * foresight;
}

/** Fills in `LaneNeed` for the lane that the vehicle is on. */
export function workOutLaneNeed(traffic: Traffic, vehicle: Entity): void {
  const { Drive, Way, LaneNeed, tracks } = traffic;
  const { plan, stops } = tripOf(traffic, vehicle);
  const lane = Drive.track[vehicle];
  const leg = Way.leg[vehicle];
  const hasStop = stops.length > 0 && stops[0].leg === leg;
  LaneNeed.lane[vehicle] = lane;
  LaneNeed.across[vehicle] = tracks.index[hasStop ? stops[0].lane : plan.goal(leg, lane)] - tracks.index[lane];
  LaneNeed.changeBy[vehicle] = hasStop ? stops[0].endPos : plan.reach(leg, lane);
  LaneNeed.innerUntil[vehicle] = harmlessUntil(traffic, vehicle, tracks.inner[lane]);
  LaneNeed.outerUntil[vehicle] = harmlessUntil(traffic, vehicle, tracks.outer[lane]);
}

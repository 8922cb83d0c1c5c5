import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { permits } from "../../../model/network/vehicle-class.ts";
import type { Track } from "../map/tracks.ts";
import { chooseLink, itineraryOf } from "../position/way.ts";
import { ROOMY } from "../state/lane-plan.ts";
import { definePart } from "../state/traffic.ts";

/** A change that the route needs begins this far before its lane ends, per lane to cross: seconds, and metres. */
const FORESIGHT = { seconds: 14, metres: 30 };
/** The share of that distance that a change by choice leaves in reserve, so that it is not undone at once. */
const RESERVE = 0.4;
/** Metres that a vehicle takes in a queue. */
const IN_QUEUE = 7;

export const laneNeedsOf = definePart((traffic) => {
  const { Driver, Drive, Way, LaneNeed, tracks, order } = traffic;

  function foresightOf(vehicle: Entity): number {
    return FORESIGHT.seconds * Drive.desiredSpeed[vehicle] + FORESIGHT.metres;
  }

  /** Whether markings and lane permissions let it change to a neighbour of its lane. */
  function mayChangeTo(vehicle: Entity, lane: Track): boolean {
    const own = Drive.track[vehicle];
    const allowed = lane === tracks.inner[own] ? tracks.mayGoInward[own] : tracks.mayGoOutward[own];
    return lane !== NONE && permits(allowed, Driver.vehicleClass[vehicle]);
  }

  /** Metres that those on a lane, and on the lanes that it leads to along the route, would queue back from the position `end`. */
  function queueBefore(vehicle: Entity, first: Track, end: number): number {
    if (end === Infinity || tracks.length[first] < ROOMY) return 0;
    const { plan } = itineraryOf(traffic, vehicle);
    let queue = 0;
    for (let lane = first, leg = Way.leg[vehicle], covered = 0; ; leg++) {
      queue += order.count[lane] * IN_QUEUE;
      covered += tracks.length[lane];
      const link = covered + 1 < end ? chooseLink(traffic, plan, leg, lane) : NONE;
      if (link === NONE) return queue;
      covered += tracks.length[link];
      lane = tracks.to[link];
    }
  }

  /** The position up to which a change to a neighbouring lane does the route no harm. */
  function harmlessUntil(vehicle: Entity, lane: Track): number {
    if (!mayChangeTo(vehicle, lane)) return -Infinity;
    const { plan, stops } = itineraryOf(traffic, vehicle);
    const leg = Way.leg[vehicle];
    const foresight = foresightOf(vehicle);
    if (stops.length > 0 && stops[0].leg === leg) return stops[0].endPos - (1 + RESERVE) * foresight;
    if (plan.costOfStaying(leg, lane) < plan.costOfStaying(leg, Drive.track[vehicle]) + 0.1) return Infinity;
    const goal = plan.goal(leg, lane);
    const across = Math.max(1, Math.abs(tracks.index[goal] - tracks.index[lane]));
    const reach = plan.reach(leg, lane);
    return reach - queueBefore(vehicle, goal, reach) - (across + RESERVE) * foresight;
  }

  /** Fills in `LaneNeed` for the lane that the vehicle is on. */
  function workOutLaneNeed(vehicle: Entity): void {
    const { plan, stops } = itineraryOf(traffic, vehicle);
    const lane = Drive.track[vehicle];
    const leg = Way.leg[vehicle];
    const hasStop = stops.length > 0 && stops[0].leg === leg;
    LaneNeed.lane[vehicle] = lane;
    LaneNeed.across[vehicle] = tracks.index[hasStop ? stops[0].lane : plan.goal(leg, lane)] - tracks.index[lane];
    LaneNeed.changeBy[vehicle] = hasStop ? stops[0].endPos : plan.reach(leg, lane);
    const mayQueue = !hasStop && LaneNeed.across[vehicle] !== 0;
    LaneNeed.queue[vehicle] = mayQueue ? queueBefore(vehicle, plan.goal(leg, lane), LaneNeed.changeBy[vehicle]) : 0;
    LaneNeed.innerUntil[vehicle] = harmlessUntil(vehicle, tracks.inner[lane]);
    LaneNeed.outerUntil[vehicle] = harmlessUntil(vehicle, tracks.outer[lane]);
  }

  return { foresightOf, mayChangeTo, workOutLaneNeed };
});

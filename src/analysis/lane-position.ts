import { sum } from "d3-array";
import { type Projection, projectOnto } from "../base/geometry/polyline.ts";
import { clamp } from "../base/geometry/scalar.ts";
import { isCounterflow, stripsBeside } from "../model/network/barriers.ts";
import { LEVEL_GAP, laneFinder } from "../model/network/lane-finder.ts";
import type { EdgeIndex, Lane, Network } from "../model/network/network.ts";
import { permits } from "../model/network/vehicle-class.ts";
import { classOf } from "../model/scenario/rider.ts";
import { riddenKindOf } from "../model/vehicles/kinds.ts";
import type { Pass } from "./finding.ts";
import { angleBetween, bodyOf, isPedestrian, type UserState } from "./moment.ts";

/** Metres from any lane, beyond which the rider is off the road. */
export const OFF_ROAD = 8;
/** Metres beyond a lane's end at which the rider has left it. */
const PAST_END = 0.1;

/** On each side, the metres of buffer, parking or oncoming track that part the rider from the driving lanes. */
export type Separation = Record<Pass["side"], number>;
export const NO_SEPARATION: Separation = { left: 0, right: 0 };

interface LanePosition {
  edge: EdgeIndex;
  /** Metres to the left of the centre line of the road's outermost lane that is open to the rider. */
  lateral: number;
  separation: Separation;
}

function separationOf(network: Network, lane: Lane, lateral: number): Separation {
  const isAgainst = isCounterflow(network, network.edges[lane.edge]);
  // The strips beside a two-way track belong to its other half, and this one lies on the first of them.
  const strips = isAgainst
    ? stripsBeside(network, network.lanes[lane.oncoming ?? -1]).slice(1)
    : stripsBeside(network, lane);
  const width = sum(strips, (strip) => strip.width);
  const isLeft = isAgainst === network.leftHand;
  const remaining = clamp(width - ((isLeft ? lateral : -lateral) - lane.width / 2), 0, width);
  return isLeft ? { left: remaining, right: 0 } : { left: 0, right: remaining };
}

/** Whether a point lies beside a line, and not beyond an end of it. */
export function isAbreast({ distance, lateral }: Projection): boolean {
  return distance * distance - lateral * lateral <= PAST_END * PAST_END;
}

/** Where the middle of the rider is on the road that runs its way. Undefined inside a junction or off the road. */
export function lanePosition(network: Network, rider: UserState): LanePosition | undefined {
  const { lanes, edges } = network;
  const { x, y } = bodyOf(rider);
  const vehicleClass = classOf(riddenKindOf(rider.shape));
  const isOpen = (lane: Lane): boolean => permits(lane.allow, vehicleClass);
  // A pavement is walked both ways.
  const isBackward = (hit: { heading: number }): boolean =>
    isPedestrian(rider) && Math.cos(hit.heading - rider.heading) < 0;
  const askew = (hit: { heading: number }): number =>
    isBackward(hit) ? Math.PI - angleBetween(hit, rider) : angleBetween(hit, rider);
  const nearest = laneFinder(network)
    .near(x, y, OFF_ROAD, (lane) => edges[lane.edge].kind === "road" && isOpen(lane))
    .find((hit) => askew(hit) < Math.PI / 4 && Math.abs(hit.z - rider.z) < LEVEL_GAP);
  if (!nearest || !isAbreast(nearest)) return undefined;
  const { edge } = lanes[nearest.lane];
  const outermost = edges[edge].lanes.find((lane) => isOpen(lanes[lane])) ?? nearest.lane;
  const { lateral } = projectOnto(lanes[outermost].shape, x, y);
  const { left, right } = separationOf(network, lanes[outermost], lateral);
  if (isBackward(nearest)) return { edge, lateral: -lateral, separation: { left: right, right: left } };
  return { edge, lateral, separation: { left, right } };
}

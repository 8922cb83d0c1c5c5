import type { Entity } from "../../../base/ecs/world.ts";
import type { EdgeIndex } from "../../../model/network/network.ts";
import { itineraryOf } from "../position/way.ts";
import { LanePlan } from "../state/lane-plan.ts";
import type { Traffic } from "../state/traffic.ts";

/** The edges of its route for which it has announced no way yet. */
export function legsUnplanned(traffic: Traffic, vehicle: Entity): number {
  return itineraryOf(traffic, vehicle).plan.edges.length - 1 - traffic.Way.lastLeg[vehicle];
}

/** Takes a route that starts as the present one does. Bookings stay, so some legs must still be unplanned. */
export function extendRoute(traffic: Traffic, vehicle: Entity, edges: readonly EdgeIndex[]): void {
  const itinerary = itineraryOf(traffic, vehicle);
  itinerary.plan = new LanePlan(traffic.tracks, { ...itinerary.departure, edges }, itinerary.stops);
}

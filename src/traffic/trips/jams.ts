import { Activity } from "../../../components/traffic.ts";
import { worldRouter } from "../../demand/vehicle-departure.ts";
import type { Entity } from "../../ecs/world.ts";
import { type EdgeIndex, NONE } from "../../network/network.ts";
import { permits, VehicleClass } from "../../network/vehicle-class.ts";
import { removeRoadUser } from "../../simulation/road-users.ts";
import { runWarnings } from "../../simulation/run-warnings.ts";
import { emit, NEAR_RANGE } from "../../simulation/world.ts";
import { Refusal } from "../booking/refusal.ts";
import { Point } from "../map/shapes.ts";
import type { Track } from "../map/tracks.ts";
import type { Traffic } from "../state/traffic.ts";
import { trafficStatistics } from "../statistics.ts";
import { watchedPlaces } from "../watchers.ts";
import { planStops } from "./entry.ts";
import { LanePlan } from "./lane-plan.ts";
import { retire } from "./lifecycle.ts";
import type { Trip } from "./trip.ts";
import { restartWay, tripOf } from "./way.ts";

/** Seconds of standing after which a vehicle counts as stuck, as in SUMO. */
const STUCK_AFTER = 300;
/** Seconds that it waits for a lane change before it gives that up, or in a circle of waiting vehicles before one is removed. */
export const GIVE_UP_AFTER = 90;

/**
 * Follows who waits for whom to the vehicle that causes a standstill: the head of the line, or one in a circle. NONE if
 * the wait has a good reason, such as a stop, an order, a red light or a free mover.
 */
function culpritFor({ Drive, Driver, Request, TripLog }: Traffic, stuck: Entity): Entity {
  const seen = new Set<Entity>();
  let vehicle = stuck;
  while (!seen.has(vehicle)) {
    seen.add(vehicle);
    const isExcused = Drive.activity[vehicle] !== Activity.driving || Driver.directed[vehicle] === 1;
    if (isExcused || TripLog.standing[vehicle] < GIVE_UP_AFTER) return NONE;
    if (Drive.heldBy[vehicle] === NONE) {
      return Request.refusal[vehicle] !== Refusal.light && TripLog.standing[vehicle] > STUCK_AFTER ? vehicle : NONE;
    }
    vehicle = Drive.heldBy[vehicle];
  }
  return vehicle;
}

/**
 * Frees a vehicle that has waited in vain for a lane change: it leaves out the stop on that lane, or drives on from its
 * own lane and finds another way to its destination.
 */
export function giveUpLaneChange(traffic: Traffic, vehicle: Entity): void {
  const { world, Drive, Way, Sideways, tracks } = traffic;
  const trip = tripOf(traffic, vehicle);
  const { departure, plan, stops } = trip;
  const leg = Way.leg[vehicle];
  if (Way.lastLeg[vehicle] !== leg || Way.haltAt[vehicle] - Drive.odometer[vehicle] > 1) return;
  if (stops[0]?.leg === leg) {
    runWarnings(world).add("A vehicle could not reach the lane of its stop and left the stop out", departure.name);
    stops.shift();
  } else {
    const onward = detourFrom(traffic, Drive.track[vehicle], trip, leg);
    if (!onward) return;
    const edges = [plan.edges[leg], ...onward];
    trip.stops = planStops(traffic, edges, stops);
    trip.plan = new LanePlan(tracks, { ...departure, edges }, trip.stops);
    Way.leg[vehicle] = 0;
  }
  Sideways.wish[vehicle] = NONE;
  restartWay(traffic, vehicle);
}

/** The edges from an exit of a lane to the next stop or the destination, and from there on as planned. */
function detourFrom(
  { world, tracks }: Traffic,
  lane: Track,
  { departure, plan, stops }: Trip,
  leg: number,
): EdgeIndex[] | undefined {
  const rejoin = stops[0]?.leg ?? plan.edges.length - 1;
  const { vehicleClass, maxSpeed } = departure.type;
  const routes = tracks.exits[lane]
    .filter((link) => permits(tracks.allow[link], VehicleClass[vehicleClass]))
    .map((link) =>
      worldRouter(world).route([tracks.edge[tracks.to[link]], plan.edges[rejoin]], { vehicleClass, maxSpeed }),
    )
    .filter((route) => route !== undefined)
    .sort((a, b) => a.length - b.length);
  return routes[0] && rejoin > leg ? [...routes[0], ...plan.edges.slice(rejoin + 1)] : undefined;
}

/** The last resort: takes the cause of a lasting standstill off the road, unless someone might see it. */
export function clearJam(traffic: Traffic, stuck: Entity): void {
  const { world, Drive, tracks } = traffic;
  const vehicle = culpritFor(traffic, stuck);
  if (vehicle === NONE) return;
  const track = Drive.track[vehicle];
  const place = new Point();
  tracks.shapes.locate(track, Drive.position[vehicle] * tracks.scale[track], place);
  const range = NEAR_RANGE + traffic.Body.length[vehicle];
  if (watchedPlaces(world).some(({ x, y }) => Math.hypot(x - place.x, y - place.y) < range)) return;
  emit(world, { type: "teleport", subject: world.components.RoadUser.name[vehicle], x: place.x, y: place.y });
  trafficStatistics(world).teleports++;
  retire(traffic, vehicle, false);
  removeRoadUser(world, vehicle);
}

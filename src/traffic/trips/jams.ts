import { Activity } from "../../../components/traffic.ts";
import type { Entity } from "../../ecs/world.ts";
import { NONE } from "../../network/network.ts";
import { removeRoadUser } from "../../simulation/road-users.ts";
import { emit, NEAR_RANGE } from "../../simulation/world.ts";
import { Refusal } from "../booking/refusal.ts";
import { Point } from "../map/shapes.ts";
import type { Traffic } from "../state/traffic.ts";
import { trafficStatistics } from "../statistics.ts";
import { watchedPlaces } from "../watchers.ts";
import { retire } from "./lifecycle.ts";

/** Seconds of standing after which a vehicle counts as stuck, as in SUMO. */
export const STUCK_AFTER = 300;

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
    if (isExcused || TripLog.standing[vehicle] < STUCK_AFTER / 2) return NONE;
    if (Drive.heldBy[vehicle] === NONE) return Request.refusal[vehicle] === Refusal.light ? NONE : vehicle;
    vehicle = Drive.heldBy[vehicle];
  }
  return vehicle;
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

import { activeMoversOf, riderOf } from "../../world/road-users.ts";
import type { World } from "../../world/world.ts";

/** The places from which someone may be looking: every free mover who is not parked, and where a view is. */
export function watchedPlaces(world: World): { x: number; y: number }[] {
  const { Pose } = world.components;
  const places = activeMoversOf(world).map((mover) => ({ x: Pose.x[mover], y: Pose.y[mover] }));
  if (world.focus) places.push(world.focus);
  else if (world.settings.viewed && riderOf(world) === undefined) places.push(world.scenario.rider.start);
  return places;
}

import type { DebugState } from "../frames/messages.ts";
import type { World } from "../simulation/world.ts";

/** The bookings and refusals at the junctions within `range` metres of a place. */
export function bookingsNear(
  _world: World,
  _x: number,
  _y: number,
  _range: number,
): Pick<DebugState, "bookings" | "refusals"> {
  return { bookings: [], refusals: [] };
}

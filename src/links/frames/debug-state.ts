import type { DebugState } from "../../model/frames/messages.ts";
import { triggerZones } from "../../sim/script/debug.ts";
import { bookingsNear } from "../../sim/traffic/debug.ts";
import { riderPlace } from "../../sim/world/road-users.ts";
import { NEAR_RANGE, type World } from "../../sim/world/world.ts";

export function captureDebugState(world: World): DebugState {
  const { x, y } = world.focus ?? riderPlace(world);
  return { ...bookingsNear(world, x, y, NEAR_RANGE), triggers: triggerZones(world) };
}

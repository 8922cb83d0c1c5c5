import { triggerZones } from "../script/debug.ts";
import { NEAR_RANGE, type World } from "../simulation/world.ts";
import { bookingsNear } from "../traffic/debug.ts";
import { riderPlace } from "./capture.ts";
import type { DebugState } from "./messages.ts";

export function captureDebugState(world: World): DebugState {
  const { x, y } = world.focus ?? riderPlace(world);
  return { ...bookingsNear(world, x, y, NEAR_RANGE), triggers: triggerZones(world) };
}

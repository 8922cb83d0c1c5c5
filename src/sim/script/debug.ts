import type { DebugState } from "../../model/frames/messages.ts";
import { scriptOf } from "../../model/scenario/script.ts";
import type { World } from "../world/world.ts";
import { triggerState } from "./triggers.ts";

/** Metres. A conflict has a place but no zone. */
const CONFLICT_RADIUS = 1.5;

/** The triggers that have a place, the finish and the staged conflicts. */
export function triggerZones(world: World): DebugState["triggers"] {
  const { triggers, conflicts } = scriptOf(world);
  const { happened } = triggerState(world);
  return [
    ...triggers.flatMap(({ id, when }) =>
      "radius" in when ? [{ id, x: when.x, y: when.y, radius: when.radius }] : [],
    ),
    ...conflicts.map(({ id, x, y }) => ({ id, x, y, radius: CONFLICT_RADIUS })),
  ].map((zone) => ({ ...zone, fired: happened.has(zone.id) }));
}

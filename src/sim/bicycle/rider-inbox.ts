import { defineResource } from "../../base/ecs/world.ts";
import type { World } from "../world/world.ts";

/** What the person at a view has asked for. The controls hold; the rest is taken by the next tick. */
export const riderInbox = defineResource("rider-inbox", (_: World) => ({
  power: 0,
  brake: 0,
  steer: 0,
  bell: false,
  reset: false,
}));

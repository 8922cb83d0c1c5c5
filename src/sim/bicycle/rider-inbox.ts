import { defineResource } from "../../base/ecs/world.ts";
import type { Head } from "../../model/frames/head.ts";
import type { Timing } from "../../model/scenario/cues.ts";
import type { World } from "../world/world.ts";

/** What the person at a view has asked for. The controls and the head hold; the rest is taken by the next tick. */
export const riderInbox = defineResource((_: World) => ({
  power: 0,
  brake: 0,
  steer: 0,
  head: undefined as Head | undefined,
  bell: false,
  reset: false,
  timings: [] as Timing[],
}));

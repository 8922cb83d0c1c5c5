import { IDLE } from "../src/base/ecs/system.ts";
import { scriptOf } from "../src/model/scenario/script.ts";
import { holds, watchedIn } from "../src/sim/script/conditions.ts";
import { runDelayed, setOff, triggerState } from "../src/sim/script/triggers.ts";
import { defineSystem, type World, wantTickPoses } from "../src/sim/world/world.ts";

function wantPoses(world: World): void {
  const watchesTraffic = scriptOf(world).triggers.some(({ when }) => when.kind === "place" && when.who !== undefined);
  if (watchesTraffic) wantTickPoses(world);
}

/** Fires each trigger once, as soon as its condition has held and its delay has passed. */
export const triggers = defineSystem(
  "triggers",
  (world) => {
    const state = triggerState(world);
    runDelayed(world);
    if (state.waiting.size === 0) return;
    const watched = watchedIn(world);
    for (const trigger of state.waiting) {
      if (holds(world, trigger.when, watched, state)) setOff(world, trigger);
    }
  },
  {
    start: wantPoses,
    period: (world) => (scriptOf(world).triggers.length > 0 ? 1 : IDLE),
    entities: (world) => triggerState(world).waiting.size,
  },
);

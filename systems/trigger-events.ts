import { IDLE } from "../src/base/ecs/system.ts";
import { scriptOf } from "../src/model/scenario/script.ts";
import { triggerState } from "../src/sim/script/triggers.ts";
import { defineSystem } from "../src/sim/world/world.ts";

/** Keeps a tick's events for the triggers of the next, which run before most events arise. Only the rider's collisions count. */
export const triggerEvents = defineSystem(
  "trigger-events",
  (world) => {
    const { name } = world.scenario.rider;
    for (const { type, subject, other } of world.events) {
      if (type !== "collision" || subject === name || other === name) triggerState(world).events.add(type);
    }
  },
  { period: (world) => (scriptOf(world).triggers.some(({ when }) => when.kind === "event") ? 1 : IDLE) },
);

import { TICKS_PER_SECOND, toTicks } from "../src/simulation/time.ts";
import { defineSystem } from "../src/simulation/world.ts";

/** Keeps time a whole number of ticks, so that it never drifts, and starts each tick with no events. */
export const clock = defineSystem("clock", (world) => {
  world.tick++;
  world.time = (toTicks(world.scenario.begin) + world.tick) / TICKS_PER_SECOND;
  if (world.events.length > 0) world.events.length = 0;
});

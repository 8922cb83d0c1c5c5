import { IDLE } from "../src/base/ecs/system.ts";
import { scriptOf } from "../src/model/scenario/script.ts";
import { directors } from "../src/sim/script/conflicts/director.ts";
import { riderOf } from "../src/sim/world/road-users.ts";
import { defineSystem } from "../src/sim/world/world.ts";

/** Starts a reaction time on the first tick on which the rider can see an actor that has set off. */
export const sightStimuli = defineSystem(
  "sight-stimuli",
  (world) => {
    const rider = riderOf(world);
    if (rider !== undefined) for (const director of directors(world)) director.watchSight(rider);
  },
  { period: (world) => (scriptOf(world).conflicts.some(({ stimulus }) => stimulus === "visible") ? 1 : IDLE) },
);

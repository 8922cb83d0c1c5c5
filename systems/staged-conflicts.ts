import { Phase } from "../components/script.ts";
import { IDLE } from "../src/base/ecs/system.ts";
import { scriptOf } from "../src/model/scenario/script.ts";
import { directors } from "../src/sim/script/conflicts/director.ts";
import { routeProgress } from "../src/sim/script/route/progress.ts";
import { riderOf } from "../src/sim/world/road-users.ts";
import { defineSystem, trafficPeriod } from "../src/sim/world/world.ts";

/** Keeps each actor on time for its meeting with the rider, however fast the rider goes. */
export const stagedConflicts = defineSystem(
  "staged-conflicts",
  (world, dt) => {
    const rider = riderOf(world);
    const progress = rider === undefined ? undefined : routeProgress(world, rider);
    if (rider === undefined || !progress) return;
    const busyActors = new Set<string>();
    for (const director of directors(world)) {
      if (world.components.Staging.phase[director.entity] === Phase.over || busyActors.has(director.conflict.actor))
        continue;
      busyActors.add(director.conflict.actor);
      director.run(world, rider, progress, dt);
    }
  },
  {
    period: (world) => (world.settings.rider && scriptOf(world).conflicts.length > 0 ? trafficPeriod(world) : IDLE),
    entities: (world) =>
      directors(world).filter(({ entity }) => world.components.Staging.phase[entity] !== Phase.over).length,
  },
);

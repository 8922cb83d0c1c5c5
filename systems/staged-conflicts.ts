import { Phase } from "../components/script.ts";
import { IDLE } from "../src/base/ecs/system.ts";
import { scriptOf } from "../src/model/scenario/script.ts";
import { sendDueDemand } from "../src/sim/demand/dispatch.ts";
import { directors } from "../src/sim/script/conflicts/director.ts";
import { riderForecast } from "../src/sim/script/conflicts/forecast.ts";
import { routeProgress } from "../src/sim/script/route/progress.ts";
import { insertWaiting } from "../src/sim/traffic/departures.ts";
import { trafficOf } from "../src/sim/traffic/state/traffic.ts";
import { riderOf } from "../src/sim/world/road-users.ts";
import { defineSystem, trafficPeriod, type World } from "../src/sim/world/world.ts";

function stagingPeriod(world: World): number {
  return world.settings.rider && scriptOf(world).conflicts.length > 0 ? trafficPeriod(world) : IDLE;
}

function stage(world: World, dt: number): void {
  const rider = riderOf(world);
  const progress = rider === undefined ? undefined : routeProgress(world, rider);
  if (rider === undefined || !progress) return;
  riderForecast(world).observe(world, rider, progress, dt);
  const busyActors = new Set<string>();
  for (const director of directors(world)) {
    if (busyActors.has(director.conflict.actor)) continue;
    if (director.phase !== Phase.over) busyActors.add(director.conflict.actor);
    director.run(rider, progress, dt);
  }
  trafficOf(world).reservations.book(
    "conflicts",
    directors(world).flatMap(({ reservation }) => reservation ?? []),
  );
}

/** Keeps each actor on time for its meeting with the rider, however fast the rider goes, and its road reserved. */
export const stagedConflicts = defineSystem("staged-conflicts", stage, {
  // The actors are on the road before anyone else, so that nobody is put in their way.
  start: (world) => {
    if (stagingPeriod(world) === IDLE) return;
    sendDueDemand(world);
    insertWaiting(world, { may: ({ isScripted }) => isScripted === true });
  },
  period: stagingPeriod,
  entities: (world) => directors(world).filter(({ phase }) => phase !== Phase.over).length,
});

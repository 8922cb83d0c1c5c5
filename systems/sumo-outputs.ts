import { IDLE } from "../src/base/ecs/system.ts";
import { toTicks } from "../src/base/time.ts";
import { writeTimestep } from "../src/links/sumo-outputs/fcd.ts";
import { outputQueues } from "../src/links/sumo-outputs/queues.ts";
import { writeLightChanges } from "../src/links/sumo-outputs/tls-states.ts";
import { writeArrivals } from "../src/links/sumo-outputs/tripinfo.ts";
import { defineSystem } from "../src/sim/world/world.ts";

/** Keeps the queues of SUMO's outputs up to date: lights on every tick, road users and arrivals on traffic steps. */
export const sumoOutputs = defineSystem(
  "sumo-outputs",
  (world) => {
    const { fcd, tripinfo, tls, fcdSteps, fcdPersons } = outputQueues(world);
    const step = toTicks(world.scenario.trafficStep);
    if (tls) writeLightChanges(tls, world);
    if (tripinfo && world.tick % step === 0) writeArrivals(tripinfo, world);
    if (fcd && world.tick % (step * fcdSteps) === 0) writeTimestep(fcd, world, fcdPersons);
  },
  {
    start: (world) => {
      if (outputQueues(world).fcd) world.settings.posesWanted = true;
    },
    period: (world) => {
      const { fcd, tripinfo, tls } = outputQueues(world);
      if (tls) return 1;
      return fcd || tripinfo ? toTicks(world.scenario.trafficStep) : IDLE;
    },
  },
);

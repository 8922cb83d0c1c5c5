import { applyVehicles } from "../src/evi/fellows.ts";
import { eviPeriod, eviPort } from "../src/evi/link.ts";
import { applyLights, applyVisuals } from "../src/evi/signals.ts";
import { defineSystem } from "../src/simulation/world.ts";

/** Keeps fellows, lights and V2X events as the EVI's replies have them. */
export const eviReceive = defineSystem(
  "evi-receive",
  (world) => {
    const { link } = eviPort(world);
    if (!link) return;
    for (const reply of link.client.inbox.splice(0)) {
      applyVehicles(world, link, reply);
      for (const { lights, visual } of reply.envelopes) {
        if (lights) applyLights(world, lights.junctions);
        if (visual) applyVisuals(world, visual.commands);
      }
    }
  },
  { period: eviPeriod },
);

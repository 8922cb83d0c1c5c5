import { applyVehicles } from "../src/links/evi/fellows.ts";
import { eviPeriod, eviPort } from "../src/links/evi/link.ts";
import { applyLights, applyVisuals } from "../src/links/evi/signals.ts";
import { defineSystem } from "../src/sim/world/world.ts";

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

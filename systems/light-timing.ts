import { IDLE } from "../src/base/ecs/system.ts";
import { lightAgenda, lightEntities, tickEnd, updateLight } from "../src/sim/lights/controller.ts";
import { defineSystem } from "../src/sim/world/world.ts";

/** Keeps every signal showing what its light's plan says for this tick. Only lights with something due are touched. */
export const lightTiming = defineSystem(
  "light-timing",
  (world) => {
    const agenda = lightAgenda(world);
    const now = tickEnd(world);
    for (let due = agenda.peekValue(); due !== undefined && due <= now; due = agenda.peekValue()) {
      const light = agenda.pop() as number;
      if (world.components.Light.due[light] === due) updateLight(world, light);
    }
  },
  {
    start: (world) => {
      if (world.settings.builtInTraffic) lightEntities(world);
    },
    period: ({ settings, scenario }) => (settings.builtInTraffic && scenario.network.lights.length > 0 ? 1 : IDLE),
    entities: (world) => world.scenario.network.lights.length,
  },
);

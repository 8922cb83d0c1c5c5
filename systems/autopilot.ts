import { hasComponent } from "bitecs";
import { controlsFor } from "../src/bicycle/handling.ts";
import { IDLE } from "../src/ecs/system.ts";
import { riderPilot } from "../src/script/autopilot/pilot.ts";
import { riderOf } from "../src/simulation/road-users.ts";
import { defineSystem } from "../src/simulation/world.ts";

/** Rides in the person's place, through the same controls. */
export const autopilot = defineSystem(
  "autopilot",
  (world, dt) => {
    const rider = riderOf(world);
    if (rider === undefined || !hasComponent(world, rider, world.components.Controls)) return;
    controlsFor(world, rider, riderPilot(world).ride(world, rider, dt));
  },
  { period: ({ settings }) => (settings.autopilot && settings.rider ? 1 : IDLE), entities: () => 1 },
);

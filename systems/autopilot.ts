import { hasComponent } from "bitecs";
import { IDLE } from "../src/base/ecs/system.ts";
import { controlsFor } from "../src/sim/bicycle/handling.ts";
import { riderPilot } from "../src/sim/script/autopilot/pilot.ts";
import { riderOf } from "../src/sim/world/road-users.ts";
import { defineSystem } from "../src/sim/world/world.ts";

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

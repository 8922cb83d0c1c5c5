import { query } from "bitecs";
import { IDLE } from "../src/base/ecs/system.ts";
import { hasAction } from "../src/model/scenario/script.ts";
import { advanceSwerve } from "../src/sim/script/swerves.ts";
import { defineSystem } from "../src/sim/world/world.ts";

/** Moves whoever was told to swerve smoothly to their new line. */
export const swerving = defineSystem(
  "swerving",
  (world, dt) => {
    for (const entity of Array.from(query(world, [world.components.Swerve]))) advanceSwerve(world, entity, dt);
  },
  {
    period: (world) => (hasAction(world, "swerve") ? 1 : IDLE),
    entities: (world) => query(world, [world.components.Swerve]).length,
  },
);

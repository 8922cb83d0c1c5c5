import { IDLE } from "../src/ecs/system.ts";
import { defineSystem } from "../src/simulation/world.ts";

// TODO: not built yet.
export const laneChange = defineSystem("lane-change", () => {}, { period: () => IDLE });

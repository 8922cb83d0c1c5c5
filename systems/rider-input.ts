import { IDLE } from "../src/ecs/system.ts";
import { defineSystem } from "../src/simulation/world.ts";

// TODO: not built yet.
export const riderInput = defineSystem("rider-input", () => {}, { period: () => IDLE });

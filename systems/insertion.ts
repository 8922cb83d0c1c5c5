import { IDLE } from "../src/ecs/system.ts";
import { defineSystem } from "../src/simulation/world.ts";

// TODO: not built yet.
export const insertion = defineSystem("insertion", () => {}, { period: () => IDLE });

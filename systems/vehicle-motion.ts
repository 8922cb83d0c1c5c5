import { IDLE } from "../src/ecs/system.ts";
import { defineSystem } from "../src/simulation/world.ts";

// TODO: not built yet.
export const vehicleMotion = defineSystem("vehicle-motion", () => {}, { period: () => IDLE });

import { IDLE } from "../src/ecs/system.ts";
import { defineSystem } from "../src/simulation/world.ts";

// TODO: not built yet.
export const crossingBooking = defineSystem("crossing-booking", () => {}, { period: () => IDLE });

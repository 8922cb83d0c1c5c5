import { query } from "bitecs";
import { eviPeriod } from "../src/links/evi/link.ts";
import { fellowPaths, moveFellow } from "../src/links/evi/smoothing.ts";
import { defineSystem } from "../src/sim/world/world.ts";

/** Keeps fellows moving along their lanes between the EVI's replies, with no jump and no step backwards. */
export const interpolation = defineSystem(
  "interpolation",
  (world, dt) => {
    const paths = fellowPaths(world);
    for (const fellow of query(world, [world.components.Fellow])) moveFellow(world, fellow, paths[fellow], dt);
  },
  { period: eviPeriod, entities: (world) => query(world, [world.components.Fellow]).length },
);

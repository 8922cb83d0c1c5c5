import { bicycleSchemas } from "./bicycle.ts";
import { crossingSchemas } from "./crossing.ts";
import { fellowSchemas } from "./fellow.ts";
import { lightSchemas } from "./light.ts";
import { manoeuvreSchemas } from "./manoeuvre.ts";
import { roadUserSchemas } from "./road-user.ts";
import { robotSchemas } from "./robot.ts";
import { scriptSchemas } from "./script.ts";
import { trafficSchemas } from "./traffic.ts";
import { walkerSchemas } from "./walker.ts";

/** Every component of the simulation's world. */
export const simulationSchemas = {
  ...roadUserSchemas,
  ...trafficSchemas,
  ...crossingSchemas,
  ...lightSchemas,
  ...walkerSchemas,
  ...bicycleSchemas,
  ...fellowSchemas,
  ...scriptSchemas,
  ...manoeuvreSchemas,
  ...robotSchemas,
} as const;

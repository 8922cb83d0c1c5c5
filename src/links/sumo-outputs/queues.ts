import { defineResource } from "../../base/ecs/world.ts";
import type { World } from "../../sim/world/world.ts";
import type { XmlQueue } from "./xml-queue.ts";

/** Which persons the FCD holds: `named` are all but random walkers. */
export const FCD_PERSONS = ["named", "all", "none"] as const;
export type FcdPersons = (typeof FCD_PERSONS)[number];

/** The outputs that a host wants. It sets them before the first tick, and drains them. */
export interface OutputQueues {
  fcd?: XmlQueue;
  tripinfo?: XmlQueue;
  tls?: XmlQueue;
  /** Traffic steps from one FCD sample to the next. */
  fcdSteps: number;
  fcdPersons: FcdPersons;
}

export const outputQueues = defineResource((_: World): OutputQueues => ({ fcdSteps: 1, fcdPersons: "named" }));

import * as z from "zod";
import type { Network } from "../network/network.ts";
import { geoProjection } from "../network/projection.ts";
import type { Properties } from "../scenario/robots.ts";

export interface PartType<Settings = Properties> {
  /** Checks its properties and fills in their defaults. */
  properties: z.ZodType<Settings>;
  /** Why it cannot work on this map, if so. */
  objection?(network: Network, properties: Settings): string | undefined;
}

const PLAIN = { properties: z.strictObject({}) };

function needsProjection({ geo }: Network): string | undefined {
  return geoProjection(geo) ? undefined : "needs a map that has a place on Earth: a SUMO net with a projection";
}

const identifier = z.string().regex(/^[A-Za-z_]\w*$/, "expected letters, digits and _");

export const aliasMapping = z.union([
  identifier.transform((service) => ({ service, parameters: undefined, arguments: undefined })),
  z.strictObject({ service: identifier, parameters: z.array(identifier).default([]), arguments: z.array(z.json()) }),
]);

const gpsProperties = z.strictObject({ level: z.enum(["simple", "raw"]).default("simple") });

/** What a scenario may say of each built-in part, by the name that it gives it. The simulation adds what the part does. */
export const PART_TYPES = {
  sensor: {
    pose: PLAIN,
    velocity: PLAIN,
    odometry: PLAIN,
    gps: {
      properties: gpsProperties,
      objection: (network: Network, { level }: z.output<typeof gpsProperties>) =>
        level === "raw" ? needsProjection(network) : undefined,
    },
    proximity: {
      properties: z.strictObject({
        Range: z.number().min(0).max(10_000).default(100),
        Track: z.enum(["all", "robots"]).default("all"),
      }),
    },
    laser_scanner: {
      properties: z.strictObject({
        laser_range: z.number().gt(0).max(300).default(30),
        resolution: z.number().min(0.05).max(360).default(1),
        scan_window: z.number().min(0).max(360).default(180),
      }),
    },
    collision: PLAIN,
  },
  actuator: { v_omega: PLAIN, steer_force: PLAIN, waypoint: PLAIN, teleport: PLAIN },
  modifier: {
    pose_noise: {
      properties: z.strictObject({
        pos_std: z.number().min(0).default(0.05),
        rot_std: z.number().min(0).default(0.0873),
        _2D: z.boolean().default(false),
      }),
    },
    ned: PLAIN,
    utm: { ...PLAIN, objection: needsProjection },
    geodetic: { ...PLAIN, objection: needsProjection },
  },
  overlay: { alias: { properties: z.record(identifier, aliasMapping) } },
};

export type PartKind = keyof typeof PART_TYPES;

import * as z from "zod";
import type { DataFile } from "../../base/data/data-file.ts";
import { warnOfDecimalCommas } from "../../base/data/decimal-commas.ts";
import type { Fault } from "../../base/data/faults.ts";
import { validate } from "../../base/data/validate.ts";
import type { Warnings } from "../../base/files/warnings.ts";

/** The flag of each is 2 to the power of its position. The spelling of the fourth is the VCE's. */
const VCE_SIGNALS = [
  "BLINKER_RIGHT",
  "BLINKER_LEFT",
  "BLINKER_EMERGENCY",
  "BREAKLIGHT",
  "FRONTLIGHT",
  "FOGLIGHT",
  "HIGHBEAM",
  "BACKDRIVE",
  "WIPER",
  "DOOR_OPEN_LEFT",
  "DOOR_OPEN_RIGHT",
  "EMERGENCY_BLUE",
  "EMERGENCY_RED",
  "EMERGENCY_YELLOW",
] as const;

const id = z.union([z.string(), z.number()]).transform(String);
const amount = z.number().min(0);
const signal = z
  .string()
  .transform((word) => word.toUpperCase().replace("BRAKELIGHT", "BREAKLIGHT"))
  .pipe(z.enum(VCE_SIGNALS));

/** SUMO takes these as text, so a number may be written in quotes. */
function numberOr<const Words extends readonly string[]>(...words: Words) {
  const isNumeral = (value: unknown): boolean => typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value);
  return z.preprocess((value) => (isNumeral(value) ? Number(value) : value), z.union([z.number(), z.enum(words)]));
}

function fileSchema(object: typeof z.strictObject) {
  const stop = object({
    edge: id,
    end_pos: z.number().default(1),
    lane_index: z.int().min(0).default(0),
    start_pos: z.number().optional(),
    duration: amount.optional(),
    until: amount.optional(),
  });
  const spawn = object({
    route_id: id.optional(),
    route_edges: z.array(id).min(1).optional(),
    num_vehicles: z.int().min(0).max(1000).default(1),
    vehicle_id: id.optional(),
    vehicle_type: id.optional(),
    depart_time_seconds: numberOr("now").default("now"),
    depart_delay_seconds: amount.optional(),
    depart_pos: numberOr("base", "free", "random", "random_free", "last", "stop").default("base"),
    depart_lane: numberOr("first", "best", "free", "random", "allowed").default("first"),
    depart_speed: numberOr("max", "desired", "speedLimit", "random", "last", "avg").default(0),
    arrival_lane: numberOr("current").default("current"),
    arrival_pos: numberOr("max", "random").default("max"),
    arrival_speed: numberOr("current").default("current"),
    stops: z.array(stop).default([]),
  });
  const trigger = object({
    ego_xy: z.array(z.number()).min(2).max(3).optional(),
    ego_edge: id.optional(),
    ego_edge_pos: z.number().optional(),
    trigger_radius: amount.optional(),
    note: id.optional(),
    spawn: z.array(spawn).max(100).default([]),
    resume: z.array(object({ vehicle_id: id })).default([]),
    signals: z.array(object({ vehicle_id: id, set_signals: z.array(signal).default([]) })).default([]),
  });
  return object({
    config: object({ triggers_max_radius: amount.default(3), default_vehicle_type: id.default("default") }).prefault(
      {},
    ),
    triggers: z.array(trigger).max(10_000).default([]),
  });
}

export type VceTriggerFile = z.output<ReturnType<typeof fileSchema>>;
export type VceTrigger = VceTriggerFile["triggers"][number];
export type VceSpawn = VceTrigger["spawn"][number];

/** The VCE passes over keys that it does not know, so here they are warnings. */
export function checkVceTriggers(file: DataFile, warnings: Warnings): VceTriggerFile {
  const faults: Fault[] = [];
  const checked = validate(fileSchema(z.object as unknown as typeof z.strictObject), file.data ?? {}, faults);
  file.refuse(faults);
  validate(fileSchema(z.strictObject), file.data ?? {}, faults);
  for (const { message } of faults) warnings.add(`${file.file}: ${message}`);
  warnOfDecimalCommas(file, warnings);
  return checked as VceTriggerFile;
}

export function vceSignalFlags(names: readonly (typeof VCE_SIGNALS)[number][]): number {
  return names.reduce((flags, name) => flags | (1 << VCE_SIGNALS.indexOf(name)), 0);
}

import { parse } from "ini";
import * as z from "zod";
import { InputError } from "../../base/files/input-error.ts";

const whole = (low: number, high: number): z.ZodType<number, string> =>
  z
    .string()
    .transform(Number)
    .refine(
      (value) => Number.isInteger(value) && value >= low && value <= high,
      `a whole number from ${low} to ${high}`,
    );

const port = whole(0, 65535);

/** The keys of an `.evi.ini` that have an effect. */
const KEYS = {
  rt_simulator: z
    .string()
    .regex(/^unity$/i, "Unity: Kerbside does not speak the ASM protocol")
    .optional(),
  evi_port: port.default(12346),
  sumo_config_file: z.string().optional(),
  sumo_network_file: z.string().optional(),
  sumo_binary: z.string().default("sumo"),
  sumo_host: z.string().default("127.0.0.1"),
  sumo_port: port.default(8813),
  sumo_keep_route: whole(0, 7).optional(),
  start_time: whole(0, 1e10).default(0),
  sync_interval_ms: whole(10, 1000)
    .refine((ms) => ms % 10 === 0, "a multiple of 10")
    .default(100),
  ego_ids: z.string().default("ego-vehicle,ego-0"),
  ego_type: z.string().default("ego-type"),
  ego_route_name: z.string().default("ego-route"),
  rt_max_vehicles: whole(0, 1e9).optional(),
  triggers_file: z.string().optional(),
  disable_geo_mapper: z.stringbool("true or false").default(false),
};

const schema = z.object(KEYS);
export type EviSettings = z.infer<typeof schema>;
export const SETTING_KEYS = Object.keys(KEYS);
export const PATH_KEYS = ["sumo_config_file", "sumo_network_file", "triggers_file"];

/** Without effect in the VCE too, or asking for what Kerbside always does. */
const HARMLESS_KEYS = [
  "neighborhood_radius",
  "steps",
  "sumo_egoroute_file",
  "sumo_seed",
  "register_from_update",
  "rt_fellow_filter",
  "verbosity",
];

/** Values as written, by key, and where they were written. */
export interface SettingsLayer {
  source: string;
  values: Map<string, string>;
}

/** Later layers go before earlier ones. An empty value, or `None`, unsets a key. */
export function resolveSettings(layers: readonly SettingsLayer[]): EviSettings {
  const given = new Map(layers.flatMap(({ values }) => [...values]));
  const parsed = schema.safeParse(Object.fromEntries([...given].filter(([, value]) => !/^(none)?$/i.test(value))));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const key = String(path[0]);
  const file = layers.findLast(({ values }) => values.has(key))?.source ?? "";
  throw new InputError(`${key} is "${given.get(key)}", but must be ${message}`, { file });
}

/** Python's dialect also has `key: value`, and keys in any letter case. */
function plainLine(text: string, file: string, line: number): string {
  if (/^([;#].*)?$/.test(text)) return "";
  // The sections share one set of keys.
  if (/^\[[^\]]*\]\s*([;#].*)?$/.test(text)) return "";
  const separator = text.search(/[=:]/);
  if (separator < 1) throw new InputError("expected KEY = VALUE or [SECTION]", { file, line });
  return `${text.slice(0, separator).toLowerCase()}=${text.slice(separator + 1)}`;
}

export function readIni(text: string, file: string): SettingsLayer & { warnings: string[] } {
  const lines = text.split(/\r\n|\r|\n/).map((line, index) => plainLine(line.trim(), file, index + 1));
  const values = new Map(Object.entries(parse(lines.join("\n"))).map(([key, value]) => [key, String(value)]));
  if (!/^(sumo|sumo-gui|none|)$/i.test(values.get("sumo_binary") ?? "")) {
    const fix = "a file may only choose sumo or sumo-gui. Name another program with --sumo-binary";
    throw new InputError(`sumo_binary is "${values.get("sumo_binary")}": ${fix}`, { file });
  }
  const warnings = [...values]
    .filter(([key, value]) => value !== "" && !SETTING_KEYS.includes(key) && !HARMLESS_KEYS.includes(key))
    .map(([key]) => `${file}: ${key} has no effect in Kerbside`);
  return { source: file, values, warnings };
}

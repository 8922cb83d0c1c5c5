import * as z from "zod";
import { type Fault, type KeyPath, unknownName } from "../../../base/data/faults.ts";
import { InputError } from "../../../base/files/input-error.ts";

export type ParameterValue = string | number | boolean;

export const PARAMETER_REFERENCE = /^\$[A-Za-z][A-Za-z0-9_-]*$/;

export const parameterName = z
  .string()
  .regex(/^[A-Za-z][A-Za-z0-9_-]*$/, "a name starts with a letter and has only letters, digits, _ and -");

export const parameterValue = z.union([z.number(), z.boolean(), z.string()]);
const declaration = z.strictObject({
  default: parameterValue.describe(
    "The value without --set. It also fixes the kind: a number, true or false, or text.",
  ),
  min: z.number().optional().describe("The least number allowed."),
  max: z.number().optional().describe("The greatest number allowed."),
  options: z.array(parameterValue).min(1).optional().describe("The only values allowed."),
  description: z.string().optional().describe("What it means."),
});
type Declaration = z.output<typeof declaration>;

export const parametersSchema = z
  .record(parameterName, z.union([parameterValue, declaration]))
  .describe("Named values that --set may change: a default, or {default, min, max, options}. Write $name to use one.");

const TRUTHS = new Map([
  ...["true", "yes", "on", "1"].map((word) => [word, true] as const),
  ...["false", "no", "off", "0"].map((word) => [word, false] as const),
]);

function fromText(text: string, { default: usual, options }: Declaration): ParameterValue | undefined {
  const word = text.trim().toLowerCase();
  if (typeof usual === "boolean") return TRUTHS.get(word);
  if (typeof usual === "string") {
    return options?.includes(text) ? text : (options?.find((option) => `${option}`.toLowerCase() === word) ?? text);
  }
  return word !== "" && Number.isFinite(Number(word)) ? Number(word) : undefined;
}

function objection(given: ParameterValue | undefined, declared: Declaration): string | undefined {
  const { min, max, options } = declared;
  if (given === undefined) return typeof declared.default === "number" ? "must be a number" : "must be true or false";
  if (options && !options.includes(given)) return `must be one of ${options.join(", ")}`;
  if (typeof given !== "number" || (given >= (min ?? given) && given <= (max ?? given))) return undefined;
  if (min !== undefined && max !== undefined) return `must be from ${min} to ${max}`;
  return min === undefined ? `must be at most ${max}` : `must be at least ${min}`;
}

/** The value of each parameter. A wrong default is a fault of the file; a wrong setting is thrown. */
export function parameterValues(
  declarations: z.output<typeof parametersSchema>,
  settings: Record<string, string>,
  file: string,
  faults: Fault[],
): Map<string, ParameterValue> {
  const values = new Map<string, ParameterValue>();
  const wrong: string[] = [];
  for (const [name, entry] of Object.entries(declarations)) {
    const declared = typeof entry === "object" ? entry : { default: entry };
    const message = objection(declared.default, declared);
    if (message) faults.push({ path: ["parameters", name, "default"], message });
    values.set(name, declared.default);
    if (!Object.hasOwn(settings, name)) continue;
    const given = fromText(String(settings[name]), declared);
    const problem = objection(given, declared);
    if (problem) wrong.push(`parameter "${name}" ${problem}, not "${settings[name]}"`);
    else values.set(name, given as ParameterValue);
  }
  for (const name of Object.keys(settings)) {
    if (!values.has(name)) wrong.push(unknownName("parameter", name, [...values.keys()]));
  }
  if (wrong.length > 0) throw new InputError(wrong.map((message) => `${file}: ${message}`).join("\n"));
  return values;
}

/** Replaces each value that is `$name` and nothing else. Nothing is ever computed. */
export function substitute(
  data: unknown,
  values: ReadonlyMap<string, ParameterValue>,
  faults: Fault[],
  path: KeyPath = [],
): unknown {
  if (Array.isArray(data)) return data.map((item, index) => substitute(item, values, faults, [...path, index]));
  if (typeof data === "object" && data !== null) {
    const entries = Object.entries(data);
    return Object.fromEntries(entries.map(([key, item]) => [key, substitute(item, values, faults, [...path, key])]));
  }
  if (typeof data !== "string" || !PARAMETER_REFERENCE.test(data)) return data;
  const name = data.slice(1);
  if (!values.has(name)) faults.push({ path, message: unknownName("parameter", name, [...values.keys()]) });
  return values.get(name) ?? data;
}

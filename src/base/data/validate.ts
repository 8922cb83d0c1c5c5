import * as z from "zod";
import { type Fault, type KeyPath, unknownName } from "./faults.ts";

type Issue = z.core.$ZodIssue;

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "keys and values",
  record: "keys and values",
};
const MISSING = "is missing";
const DECIMAL_POINT = "write decimals with a point, as in 3.5";
/** Begins the message of a union that has said all there is to say, so that its forms are not asked. */
const NO_FORM = "no form: ";
const CHOOSE = "choose from";

function shown(value: unknown): string {
  if (value === null || value === undefined) return "nothing";
  if (typeof value === "object") return Array.isArray(value) ? KINDS.array : KINDS.object;
  if (typeof value !== "string") return String(value);
  return `${/^-?[\d.,]+$|^true$|^false$/.test(value) ? "the text " : ""}${JSON.stringify(value.slice(0, 60))}`;
}

function boundText(origin: string, side: string, bound: unknown, input: unknown): string {
  if (origin === "array") return `needs ${side} ${bound} ${bound === 1 ? "entry" : "entries"}`;
  if (origin === "string") return bound === 1 ? "must not be empty" : `must have ${side} ${bound} characters`;
  return `must be ${side} ${bound}, not ${input}`;
}

/** Each decimal comma makes two numbers of one. */
function isOverlongPoint(input: unknown, most: number): boolean {
  return most <= 3 && Array.isArray(input) && input.length <= 2 * most && input.some(Number.isInteger);
}

/** Where a union's forms go by their first key, as actions do, and `input` has none of those keys: the list of them. */
function unknownForm(union: unknown, input: unknown): string | undefined {
  if (!(union instanceof z.ZodUnion) || !union.options.every((form) => form instanceof z.ZodObject)) return undefined;
  const keysByForm = union.options.map((form) => Object.keys(form.shape));
  const names = keysByForm.map(([first]) => first);
  const written = typeof input === "object" && input !== null && !Array.isArray(input) ? Object.keys(input) : [];
  if (written.some((key) => names.includes(key))) return undefined;
  const what = union.meta()?.title ?? "key";
  const list = `${CHOOSE} ${names.join(", ")}`;
  const unknown = written.find((key) => !keysByForm.flat().includes(key));
  if (unknown === undefined) return `names no ${what}, as in {${names[0]}: …}; ${list}`;
  const problem = unknownName(what, unknown, names);
  return problem.includes(CHOOSE) ? problem : `${problem} Or ${list}`;
}

/** For unknown keys the message only carries the known ones: one issue becomes a fault for each key. */
function wording(issue: z.core.$ZodRawIssue): string | undefined {
  const { input } = issue;
  if (issue.code === "unrecognized_keys") return Object.keys((issue.inst as z.ZodObject).shape).join(" ");
  if (input === undefined) return MISSING;
  switch (issue.code) {
    case "invalid_type":
      return `expected ${KINDS[issue.expected] ?? issue.expected}, not ${shown(input)}`;
    case "too_small":
      return boundText(issue.origin, issue.inclusive === false ? "above" : "at least", issue.minimum, input);
    case "too_big": {
      const text = boundText(issue.origin, issue.inclusive === false ? "below" : "at most", issue.maximum, input);
      return isOverlongPoint(input, Number(issue.maximum)) ? `${text}; ${DECIMAL_POINT}` : text;
    }
    case "invalid_value":
      return typeof input === "string"
        ? unknownName("choice", input, issue.values.map(String))
        : `expected ${issue.values.join(" or ")}, not ${shown(input)}`;
    case "invalid_union": {
      const problem = unknownForm(issue.inst, input);
      return problem ? NO_FORM + problem : shown(input);
    }
    default:
      return undefined;
  }
}

/** What a form of a union wanted, if the value is not even of its kind. */
function wantedKinds(issues: Issue[]): string[] | undefined {
  const [issue] = issues;
  if (issue.path.length > 0) return undefined;
  if (issue.code === "invalid_type") return [KINDS[issue.expected] ?? issue.expected];
  if (issue.code === "invalid_value" && issue.message.startsWith("expected")) return issue.values.map(String);
  if (issue.code !== "invalid_union") return undefined;
  const kinds = issue.errors.map(wantedKinds);
  return kinds.every((kind) => kind !== undefined) ? kinds.flat() : undefined;
}

/** How far a value is from a form. A key that is merely misspelt, or a wrong value, counts for little. */
function misfit(faults: Fault[]): number {
  const weight = ({ message }: Fault): number =>
    message === MISSING || (message.startsWith("there is no key") && !message.includes("did you mean")) ? 3 : 1;
  return faults.reduce((sum, fault) => sum + weight(fault), 0);
}

function unionFaults(issue: z.core.$ZodIssueInvalidUnion, path: KeyPath): Fault[] {
  if (issue.message === MISSING || issue.message.startsWith(NO_FORM)) {
    return [{ path, message: issue.message.replace(NO_FORM, "") }];
  }
  const forms = issue.errors.filter((issues) => !wantedKinds(issues)).map((issues) => faultsOf(issues, path));
  if (forms.length > 0) return forms.reduce((best, next) => (misfit(next) < misfit(best) ? next : best));
  const kinds = [...new Set(issue.errors.flatMap((issues) => wantedKinds(issues) ?? []))];
  return [{ path, message: `expected ${kinds.join(" or ")}, not ${issue.message}` }];
}

function faultsOf(issues: Issue[], base: KeyPath): Fault[] {
  const misspelt = new Set<string>();
  const faults = issues.flatMap((issue): Fault[] => {
    const path = [...base, ...(issue.path as KeyPath)];
    if (issue.code === "invalid_union") return unionFaults(issue, path);
    if (issue.code === "invalid_key") return faultsOf(issue.issues, path);
    if (issue.code !== "unrecognized_keys") return [{ path, message: issue.message }];
    return issue.keys.map((key) => {
      // Between braces, "3,5" is a 3 and then a key.
      if (/^\d+$/.test(key)) return { path: [...path, key], message: `is no key; ${DECIMAL_POINT}` };
      const message = unknownName("key", key, issue.message.split(" "));
      const meant = /did you mean "(.*)"/.exec(message)?.[1];
      if (meant) misspelt.add(JSON.stringify([...path, meant]));
      return { path: [...path, key], message };
    });
  });
  return faults.filter(({ path, message }) => message !== MISSING || !misspelt.has(JSON.stringify(path)));
}

/** The checked value, or undefined after adding every fault to `faults`. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  data: unknown,
  faults: Fault[],
): z.output<Schema> | undefined {
  // A file is checked once, which is too seldom to repay compiling the schema.
  const result = schema.safeParse(data, { error: wording, jitless: true });
  if (result.success) return result.data;
  for (const fault of faultsOf(result.error.issues, [])) faults.push(fault);
  return undefined;
}

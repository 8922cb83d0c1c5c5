import * as z from "zod";
import type { DataFile } from "../base/data/data-file.ts";
import type { Fault, KeyPath } from "../base/data/faults.ts";
import { validate } from "../base/data/validate.ts";
import { InputError } from "../base/files/input-error.ts";
import { refuseLaterVersion } from "../base/files/version.ts";
import { LABEL_KEYS, type Texts, textsIn } from "./labels.ts";

const PLAN_VERSION = 1;
export const PRACTICE = "practice";

/** It becomes part of a file's or a column's name. */
const ID = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u;
const id = z
  .union([z.string(), z.number()])
  .transform(String)
  .pipe(z.string().regex(ID, "needs 1 to 64 letters, digits, dots, _ or -"));
const text = z.union([z.string(), z.number()]).transform(String);

const question = z
  .strictObject({
    id,
    text: z.string().min(1),
    min: z.int().min(-1000).default(1),
    max: z.int().max(1000).default(7),
    minLabel: text.default(""),
    maxLabel: text.default(""),
  })
  .refine(({ min, max }) => min < max, { path: ["max"], error: "must be above min" });
const questions = z.array(question).max(100).default([]);

const ride = {
  scenario: z.string().min(1),
  parameters: z.record(z.string(), z.union([z.number(), z.boolean(), z.string()])).default({}),
  seed: z.int().optional(),
  duration: z.number().min(0.1).optional(),
  instructions: z.string().default(""),
  questions,
};

function isLanguageTag(tag: string): boolean {
  try {
    return Intl.getCanonicalLocales(tag).length > 0;
  } catch {
    return false;
  }
}

/** Without its label, a prompt has no button. */
const BUTTON_LABELS = ["start", "continue"];
const labels = z.strictObject(
  Object.fromEntries(
    LABEL_KEYS.map((key) => [key, (BUTTON_LABELS.includes(key) ? text.pipe(z.string().min(1)) : text).optional()]),
  ),
);

const planSchema = z.strictObject({
  version: z.literal(PLAN_VERSION),
  name: text.pipe(z.string().min(1)),
  order: z.enum(["latin-square", "random", "listed"]).default("latin-square"),
  seed: z.int().default(1),
  repetitions: z.int().min(1).max(100).default(1),
  operatorStarts: z.boolean().default(false),
  instructions: z.string().default(""),
  closing: z.string().optional(),
  language: z.string().refine(isLanguageTag, "needs a language tag, such as de or en-GB").default("en"),
  labels: labels.prefault({}),
  practice: z.strictObject(ride).optional(),
  conditions: z
    .array(z.strictObject({ id, ...ride }))
    .min(1)
    .max(100),
  questions,
});

type WrittenPlan = z.output<typeof planSchema>;
export type Plan = Omit<WrittenPlan, keyof Texts> & Texts;
export type Condition = Plan["conditions"][number];
export type Question = Plan["questions"][number];

/** Letter case is ignored, as some file systems and statistics programs do. */
function repeatedIds(items: { id: string }[], path: KeyPath, taken: string[]): Fault[] {
  const seen = new Set(taken.map((name) => name.toLowerCase()));
  return items.flatMap((item, index) => {
    const isRepeated = seen.has(item.id.toLowerCase());
    seen.add(item.id.toLowerCase());
    return isRepeated ? { path: [...path, index, "id"], message: `the id "${item.id}" is taken` } : [];
  });
}

/** The practice ride and each condition, with its place in the file. */
export function ridesOf({ practice, conditions }: Plan): { condition: Condition; path: KeyPath }[] {
  return [
    ...(practice ? [{ condition: { id: PRACTICE, ...practice }, path: ["practice"] }] : []),
    ...conditions.map((condition, index) => ({ condition, path: ["conditions", index] })),
  ];
}

/** What is asked after a ride. The plan's own questions do not follow the practice ride. */
export function questionsAfter(plan: Plan, condition: Condition): Question[] {
  return condition.id === PRACTICE ? condition.questions : [...plan.questions, ...condition.questions];
}

/** Under any other key a number is a name or a text. */
const NUMBER_KEYS = new Set(["version", "seed", "repetitions", "duration", "parameters", "min", "max"]);

function withTypedTexts(value: unknown, typed: unknown, key = ""): unknown {
  if (NUMBER_KEYS.has(key)) return value;
  // `+1` and `.5` are ids only as 1 and 0.5.
  if (typeof value === "number") return key === "id" && !ID.test(String(typed)) ? value : typed;
  if (typeof value !== "object" || value === null) return value;
  const within = (item: unknown, name: string | number): unknown =>
    withTypedTexts(item, Reflect.get(typed as object, name), String(name));
  if (Array.isArray(value)) return value.map(within);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, within(item, name)]));
}

/** A name that looks like a number, such as `1.0`, stays as typed. Journals of version 1 know it by its value. */
export function readPlan(file: DataFile, numericNames: "as typed" | "by value" = "as typed"): Plan {
  const { data } = file;
  if (typeof data !== "object" || data === null || !("conditions" in data || "version" in data)) {
    throw new InputError(`is not a study plan, which has "version: ${PLAN_VERSION}" and conditions`, {
      file: file.file,
    });
  }
  refuseLaterVersion(data, PLAN_VERSION, file.file);
  const faults: Fault[] = [];
  const named = numericNames === "as typed" ? withTypedTexts(data, file.dataAsTyped()) : data;
  const written = validate(planSchema, named, faults) as WrittenPlan;
  file.refuse(faults);
  const plan = { ...written, ...textsIn(written.language, written.labels, written.closing) };
  const commonIds = plan.questions.map((each) => each.id);
  file.refuse([
    ...repeatedIds(plan.conditions, ["conditions"], [PRACTICE]),
    ...repeatedIds(plan.questions, ["questions"], []),
    ...ridesOf(plan).flatMap(({ condition, path }) =>
      repeatedIds(condition.questions, [...path, "questions"], path[0] === "practice" ? [] : commonIds),
    ),
  ]);
  return plan;
}

import * as z from "zod";
import { InputError } from "../input/input-error.ts";
import { refuseLaterVersion } from "../input/version.ts";
import { OUTCOMES, resultSchema } from "../recording/records.ts";

// A journal is one JSON object on each line: the opening, then what happened. Lines are only ever appended.

export const JOURNAL_VERSION = 1;

const opening = z.object({
  type: z.literal("opened"),
  version: z.literal(JOURNAL_VERSION),
  study: z.string(),
  participant: z.string(),
  /** Of the Latin square, from 1. */
  row: z.int().optional(),
  /** What each condition was when the participant began, to be compared as text. */
  conditions: z.array(z.object({ id: z.string(), definition: z.string() })),
  trials: z.array(z.object({ number: z.int(), condition: z.string(), repetition: z.int() })),
});
export type Opening = z.infer<typeof opening>;

/** All but `note` concern a trial; `ridden` and `closed` its latest attempt. */
const entry = z.union([
  z.object({ type: z.literal("started"), trial: z.int(), attempt: z.int() }),
  z.object({ type: z.literal("ridden"), trial: z.int(), reason: z.string() }),
  z.object({
    type: z.literal("closed"),
    trial: z.int(),
    outcome: z.enum(OUTCOMES),
    answers: resultSchema.shape.answers,
  }),
  z.object({ type: z.enum(["skipped", "reopened"]), trial: z.int() }),
  z.object({ type: z.literal("note"), text: z.string() }),
]);
export type Entry = z.infer<typeof entry>;

/** A line that a crash has cut short is no JSON, and counts as never written. */
function wholeLines(text: string): { line: number; data: unknown }[] {
  return text.split("\n").flatMap((content, index) => {
    try {
      return { line: index + 1, data: JSON.parse(content.trim()) };
    } catch {
      return [];
    }
  });
}

/** Undefined if nothing has been written yet. */
export function readJournal(text: string, file: string): { opening: Opening; entries: Entry[] } | undefined {
  const [first, ...rest] = wholeLines(text);
  if (!first) return undefined;
  refuseLaterVersion(first.data, JOURNAL_VERSION, file);
  const parse = <Value>(schema: z.ZodType<Value>, { line, data }: typeof first): Value => {
    const parsed = schema.safeParse(data);
    if (!parsed.success) throw new InputError("is not a line of a study's journal", { file, line });
    return parsed.data;
  };
  return { opening: parse(opening, first), entries: rest.map((line) => parse(entry, line)) };
}

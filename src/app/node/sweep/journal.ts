import { appendFileSync, existsSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { z } from "zod";
import { InputError } from "../../../input/input-error.ts";
import type { Finished } from "./task.ts";

const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const openingSchema = z.object({ version: z.literal(1), plan: z.string() });
const entrySchema = z.object({
  run: z.int(),
  parameters: z.record(z.string(), cell),
  cells: z.array(cell),
  warnings: z.array(z.string()),
});

function parsed<Value>(line: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

export const journalPathOf = (output: string): string => `${output}.journal`;

/** The finished runs of one plan, a line of JSON each, so that a kill loses only those under way. */
export class Journal {
  readonly finished = new Map<number, Finished>();

  private constructor(private readonly path: string) {}

  static start(path: string, plan: string): Journal {
    writeFileSync(path, `${JSON.stringify({ version: 1, plan })}\n`);
    return new Journal(path);
  }

  /** Undefined where there is nothing to resume. A line that is not whole is dropped, and its run is done again. */
  static resume(path: string, plan: string): Journal | undefined {
    const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
    if (bytes.length === 0) return undefined;
    const whole = bytes.lastIndexOf("\n") + 1;
    const [opening, ...lines] = bytes.toString("utf8", 0, whole).split("\n");
    if (parsed(opening, openingSchema)?.plan !== plan) {
      const cause = "belongs to another sweep: the scenario, the options or Kerbside's version differ";
      throw new InputError(`${cause}. Choose another --output, or start afresh with --overwrite`, { file: path });
    }
    truncateSync(path, whole);
    const journal = new Journal(path);
    for (const line of lines) {
      const entry = parsed(line, entrySchema);
      if (entry) journal.finished.set(entry.run, entry);
    }
    return journal;
  }

  add(run: number, finished: Finished): void {
    appendFileSync(this.path, `${JSON.stringify({ run, ...finished })}\n`);
  }
}

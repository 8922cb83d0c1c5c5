import { appendFileSync, existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import * as z from "zod";
import { InputError } from "../../../base/files/input-error.ts";
import { refuseLaterVersion } from "../../../base/files/version.ts";
import { writeWhole } from "../../node/files/draft.ts";
import { writeFailure } from "../../node/process/outside-error.ts";
import type { Finished } from "./task.ts";

const JOURNAL_VERSION = 1;

const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const openingSchema = z.object({ version: z.literal(JOURNAL_VERSION), sweep: z.string(), shard: z.string() });
const entrySchema = z.object({
  run: z.int(),
  parameters: z.record(z.string(), cell),
  cells: z.array(cell),
  lastCells: z.array(cell),
  conflicts: z.object({ count: z.int(), reasons: z.array(z.string()) }),
  warnings: z.array(z.string()),
});

/** `sweep` is a fingerprint of the whole sweep, and `shard` is I/N. */
export type Opening = Omit<z.infer<typeof openingSchema>, "version">;

const ANOTHER_SWEEP = "belongs to another sweep: the scenario, the options or Kerbside's version differ";
const WAYS_OUT = "Choose another --output, or start afresh with --overwrite";

function parsed<Value>(line: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

export const journalPathOf = (output: string): string => `${output}.journal`;
/** `--merge` takes a shard's table or its journal. */
export const shardJournalOf = (part: string): string => journalPathOf(part.replace(/\.journal$/, ""));

/** Undefined where nothing has been written. A line that is not whole is dropped, and its run is done again. */
function read(path: string): { opening: Opening; finished: Map<number, Finished>; wholeBytes: number } | undefined {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const wholeBytes = bytes.lastIndexOf("\n") + 1;
  if (wholeBytes === 0) return undefined;
  const [first, ...lines] = new TextDecoder().decode(bytes.subarray(0, wholeBytes)).split("\n");
  refuseLaterVersion(parsed(first, z.unknown()), JOURNAL_VERSION, path);
  const entries = lines.flatMap((line) => parsed(line, entrySchema) ?? []);
  const finished = new Map(entries.map(({ run, ...rest }) => [run, rest]));
  const opening = parsed(first, openingSchema);
  if (!opening) throw new InputError("is not the journal of a sweep", { file: path, line: 1 });
  return { opening, finished, wholeBytes };
}

/** The runs that a shard of this sweep has finished. */
export function finishedIn(part: string, sweep: string): Map<number, Finished> {
  const file = shardJournalOf(part);
  const found = read(file);
  if (!found) throw new InputError("is missing or empty, and --merge reads a shard's runs from it", { file });
  if (found.opening.sweep !== sweep) throw new InputError(ANOTHER_SWEEP, { file });
  return found.finished;
}

function createWith(path: string, text: string): void {
  try {
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    // An empty journal would refuse the next try.
    if ((error as NodeJS.ErrnoException).syscall === "write") rmSync(path);
    throw writeFailure(path, error);
  }
}

/** The finished runs of one sweep or shard, a line of JSON each, so that a kill loses only those under way. */
export class Journal {
  private constructor(
    private readonly path: string,
    readonly finished: ReadonlyMap<number, Finished>,
  ) {}

  /** Unless it `replaces` one, it fails if another process has just started the same file. */
  static async start(path: string, opening: Opening, replaces: boolean): Promise<Journal> {
    const line = `${JSON.stringify({ version: JOURNAL_VERSION, ...opening })}\n`;
    if (replaces) await writeWhole(path, line);
    else createWith(path, line);
    return new Journal(path, new Map());
  }

  /** Undefined where there is nothing to resume. */
  static resume(path: string, { sweep, shard }: Opening): Journal | undefined {
    const found = read(path);
    const place = { file: path };
    if (!found && existsSync(path)) throw new InputError(`is empty. ${WAYS_OUT}`, place);
    if (!found) return undefined;
    if (found.opening.sweep !== sweep) throw new InputError(`${ANOTHER_SWEEP}. ${WAYS_OUT}`, place);
    if (found.opening.shard !== shard)
      throw new InputError(`belongs to shard ${found.opening.shard}. ${WAYS_OUT}`, place);
    truncateSync(path, found.wholeBytes);
    return new Journal(path, found.finished);
  }

  add(run: number, finished: Finished): void {
    try {
      appendFileSync(this.path, `${JSON.stringify({ run, ...finished })}\n`);
    } catch (error) {
      throw writeFailure(this.path, error);
    }
  }
}

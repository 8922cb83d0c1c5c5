import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, open, readdir } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { join } from "pathe";
import { InputError, messageOf } from "../../../base/files/input-error.ts";
import { balancedLatinSquare } from "../../../base/latin-square.ts";
import type { TrialResult } from "../../../links/recording/records.ts";
import { storedResult } from "../../../links/recording/writer.ts";
import type { Scenario } from "../../../model/scenario/scenario.ts";
import { detailsOf } from "../../../study/attempt-result.ts";
import {
  type Entry,
  JOURNAL_FILE,
  JOURNAL_VERSION,
  type Journal,
  type Opening,
  readJournal,
} from "../../../study/journal.ts";
import { chooseRow, orderTrials } from "../../../study/order.ts";
import type { Condition } from "../../../study/plan.ts";
import { type Attempt, Progress, recordingName, type Trial } from "../../../study/progress.ts";
import { openRecording } from "../../node/features/recording/open.ts";
import { journalsIn, journalText } from "./journal-files.ts";
import type { Study } from "./load-study.ts";
import { lockFolder } from "./lock.ts";
import { checkSameRides, checkSameScales, definitionOf } from "./plan-checks.ts";

/** Resolves once the disk has it. */
async function appendFirmly(path: string, data: string | Uint8Array): Promise<void> {
  const file = await open(path, "a");
  try {
    await file.appendFile(data);
    await file.datasync();
  } catch (error) {
    // The system's message does not say which file.
    throw Object.assign(error as Error, { message: `${path}: ${messageOf(error)}` });
  } finally {
    await file.close();
  }
}

function openingFor(
  { plan, conditions, seriesRows }: Study,
  participant: string,
  others: Journal[],
  givenRow?: number,
): Opening {
  const usedRows = others.flatMap(({ opening }) => opening.row ?? []);
  const rowCount = balancedLatinSquare(plan.conditions.length).length;
  const row = plan.order === "latin-square" ? (givenRow ?? chooseRow(rowCount, participant, usedRows)) : undefined;
  const usedSeriesRows = others.flatMap(({ opening }) => opening.seriesRow ?? []);
  return {
    utc: new Date().toISOString(),
    type: "opened",
    version: JOURNAL_VERSION,
    study: plan.name,
    participant,
    row,
    seriesRow: seriesRows > 1 ? chooseRow(seriesRows, participant, usedSeriesRows) : undefined,
    conditions: [...conditions].map(([id, condition]) => ({ id, definition: definitionOf(condition) })),
    trials: orderTrials(plan, participant, row ?? 1),
  };
}

/** One participant's journal and recordings. The journal leads: each recording's result is a copy from it. */
export class ParticipantFolder {
  progress!: Progress;
  /** Tells this journal from any other, a rehearsal's included, and gives nothing of the study away. */
  fingerprint!: string;
  private seriesRow?: number;
  /** Whether the journal may end in half a line. */
  private isTorn = false;
  /** Spares a ride that is under way the reading of earlier recordings. */
  private readonly copied = new Map<Attempt, TrialResult>();

  private constructor(
    /** With its names as this participant's journal has them. */
    public study: Study,
    readonly path: string,
    readonly participant: string,
    readonly unlock: () => Promise<void>,
  ) {}

  static async open(study: Study, output: string, participant: string, row?: number): Promise<ParticipantFolder> {
    const path = join(output, participant);
    const refuse = (error: unknown): never => {
      throw error instanceof InputError
        ? error
        : new InputError(`cannot be written (${messageOf(error)})`, { file: path });
    };
    await mkdir(output, { recursive: true }).catch(refuse);
    const alike = (await readdir(output)).filter((name) => name.toLowerCase() === participant.toLowerCase());
    if (alike.length > 0 && !alike.includes(participant)) {
      throw new InputError(`the participant "${alike[0]}" differs from "${participant}" only in letter case`);
    }
    await mkdir(path, { recursive: true }).catch(refuse);
    const folder = new ParticipantFolder(study, path, participant, await lockFolder(path).catch(refuse));
    try {
      await folder.resume(output, row);
    } catch (error) {
      await folder.unlock();
      throw error;
    }
    return folder;
  }

  /** A ride's scenario, with its series in this participant's order. */
  load(condition: Condition, trial: Trial): Promise<Scenario> {
    return this.study.load(condition, trial.repetition, this.seriesRow);
  }

  pathOf(trial: Trial, attempt: number): string {
    return join(this.path, recordingName(trial, attempt));
  }

  nextAttempt(trial: Trial): number {
    let attempt = (trial.attempts.at(-1)?.number ?? 0) + 1;
    while (existsSync(this.pathOf(trial, attempt))) attempt++;
    return attempt;
  }

  /** Nothing counts as having happened until it is on the disk. */
  async add(entry: Entry): Promise<void> {
    if (this.progress.version < JOURNAL_VERSION) await this.write({ type: "upgraded", version: JOURNAL_VERSION });
    await this.write(entry);
    // Reading the replaced recording now would stall the ride. The attempt's next line brings it up to date.
    if (entry.type === "began") return;
    const trial = this.progress.trial("trial" in entry ? entry.trial : undefined);
    for (const attempt of trial?.attempts ?? []) await this.copyResult(attempt);
  }

  /** Call it while nobody rides: a ride that has not ended then, never will. */
  async closeCrashed(): Promise<void> {
    for (const { trial, endReason, outcome } of this.progress.attempts) {
      if (endReason === undefined && !outcome)
        await this.add({ type: "closed", trial: trial.number, outcome: "crashed", answers: [] });
    }
  }

  private async resume(output: string, row?: number): Promise<void> {
    const file = join(this.path, JOURNAL_FILE);
    const text = await journalText(this.path);
    this.isTorn = text !== "" && !text.endsWith("\n");
    const stored = readJournal(text, file);
    const everyone = await journalsIn(output, this.study.plan.name);
    if (stored?.opening.version === 1) this.study = this.study.withNamesByValue();
    const { opening, entries } = stored ?? {
      opening: openingFor(this.study, this.participant, everyone, row),
      entries: [],
    };
    checkSameRides(opening, this.study, file);
    checkSameScales(everyone, this.study, output);
    if (row !== undefined && row !== opening.row) {
      throw new InputError(`this participant began with another order than --row ${row}`, { file });
    }
    if (!stored) await this.writeLine(opening);
    const identity = JSON.stringify([opening.utc, opening.study, opening.participant]);
    this.fingerprint = createHash("sha256").update(identity).digest("hex").slice(0, 16);
    this.seriesRow = opening.seriesRow;
    this.progress = new Progress({ opening, entries });
    for (const attempt of this.progress.attempts) await this.copyResult(attempt);
    await this.closeCrashed();
  }

  private async write(entry: Entry): Promise<void> {
    const dated = { utc: new Date().toISOString(), ...entry };
    await this.writeLine(dated);
    this.progress.apply(dated);
  }

  private async writeLine(line: Entry | Opening): Promise<void> {
    const text = `${this.isTorn ? "\n" : ""}${JSON.stringify(line)}\n`;
    this.isTorn = true;
    await appendFirmly(join(this.path, JOURNAL_FILE), text);
    this.isTorn = false;
  }

  private async copyResult(attempt: Attempt): Promise<void> {
    if (!attempt.outcome) return;
    const result = { outcome: attempt.outcome, ...detailsOf(attempt) };
    if (isDeepStrictEqual(this.copied.get(attempt), result)) return;
    const path = this.pathOf(attempt.trial, attempt.number);
    // A crash at the very start leaves no recording.
    const recording = await openRecording(path).catch(() => undefined);
    if (recording && !isDeepStrictEqual(recording.result, result)) await appendFirmly(path, storedResult(result));
    this.copied.set(attempt, result);
  }
}

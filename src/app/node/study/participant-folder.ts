import { existsSync } from "node:fs";
import { mkdir, open, readdir, readFile } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { join } from "pathe";
import { InputError, messageOf } from "../../../input/input-error.ts";
import { storedResult } from "../../../recording/writer.ts";
import { type Entry, JOURNAL_VERSION, type Opening, readJournal } from "../../../study/journal.ts";
import { balancedLatinSquare, chooseRow, orderTrials } from "../../../study/order.ts";
import type { Condition } from "../../../study/plan.ts";
import { type Attempt, Progress, recordingName, type Trial } from "../../../study/progress.ts";
import { openRecording } from "../recording/open.ts";
import type { Study } from "./load-study.ts";
import { lockFolder } from "./lock.ts";

const JOURNAL = "journal.jsonl";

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

async function journalText(folder: string): Promise<string> {
  return existsSync(join(folder, JOURNAL)) ? readFile(join(folder, JOURNAL), "utf8") : "";
}

/** What is ridden. Wording may be put right during a study; this may not. */
function definitionOf({ scenario, parameters, seed, duration }: Condition): string {
  const sorted = Object.entries(parameters).sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify({ scenario, parameters: Object.fromEntries(sorted), seed, duration });
}

async function rowFor({ plan }: Study, output: string, participant: string): Promise<number> {
  const used: number[] = [];
  for (const name of await readdir(output)) {
    const other = await journalText(join(output, name))
      .then((text) => readJournal(text, name)?.opening)
      // Someone else's broken journal must not keep this participant waiting.
      .catch(() => undefined);
    if (other?.study === plan.name && other.row) used.push(other.row);
  }
  return chooseRow(balancedLatinSquare(plan.conditions.length).length, participant, used);
}

function checkSameStudy(opening: Opening, { plan, conditions }: Study, file: string): void {
  if (opening.study !== plan.name) {
    throw new InputError(`belongs to the study "${opening.study}"; choose another --output`, { file });
  }
  for (const { id, definition } of opening.conditions) {
    const condition = conditions.get(id);
    if (condition && definitionOf(condition) === definition) continue;
    throw new InputError(`this participant began with "${id}" as ${definition}, and the plan now differs`, { file });
  }
}

/** One participant's journal and recordings. The journal leads: each recording's result is a copy from it. */
export class ParticipantFolder {
  progress = new Progress([]);
  /** Whether the journal may end in half a line. */
  private isTorn = false;

  private constructor(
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
    const folder = new ParticipantFolder(path, participant, await lockFolder(path).catch(refuse));
    try {
      await folder.resume(study, output, row);
    } catch (error) {
      await folder.unlock();
      throw error;
    }
    return folder;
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
    await this.writeLine(entry);
    const attempt = this.progress.apply(entry);
    if (attempt) await this.copyResult(attempt);
  }

  /** Call it while nobody rides: a ride that has not ended then, never will. */
  async closeCrashed(): Promise<void> {
    for (const { trial, isRidden, outcome } of this.progress.attempts) {
      if (!isRidden && !outcome)
        await this.add({ type: "closed", trial: trial.number, outcome: "crashed", answers: [] });
    }
  }

  private async resume(study: Study, output: string, row?: number): Promise<void> {
    const file = join(this.path, JOURNAL);
    const text = await journalText(this.path);
    this.isTorn = text !== "" && !text.endsWith("\n");
    const { opening, entries } = readJournal(text, file) ?? {
      opening: await this.begin(study, output, row),
      entries: [],
    };
    checkSameStudy(opening, study, file);
    if (row !== undefined && row !== opening.row) {
      throw new InputError(`this participant began with another order than --row ${row}`, { file });
    }
    this.progress = new Progress(opening.trials);
    for (const entry of entries) this.progress.apply(entry);
    for (const attempt of this.progress.attempts) await this.copyResult(attempt);
    await this.closeCrashed();
  }

  private async begin(study: Study, output: string, givenRow?: number): Promise<Opening> {
    const { plan, conditions } = study;
    const row =
      plan.order === "latin-square" ? (givenRow ?? (await rowFor(study, output, this.participant))) : undefined;
    const opening: Opening = {
      type: "opened",
      version: JOURNAL_VERSION,
      study: plan.name,
      participant: this.participant,
      row,
      conditions: [...conditions].map(([id, condition]) => ({ id, definition: definitionOf(condition) })),
      trials: orderTrials(plan, this.participant, row ?? 1),
    };
    await this.writeLine(opening);
    return opening;
  }

  private async writeLine(line: Entry | Opening): Promise<void> {
    const text = `${this.isTorn ? "\n" : ""}${JSON.stringify({ utc: new Date().toISOString(), ...line })}\n`;
    this.isTorn = true;
    await appendFirmly(join(this.path, JOURNAL), text);
    this.isTorn = false;
  }

  private async copyResult({ trial, number, outcome, answers, notes }: Attempt): Promise<void> {
    if (!outcome) return;
    const path = this.pathOf(trial, number);
    // A crash at the very start leaves no recording.
    const recording = await openRecording(path).catch(() => undefined);
    const result = { outcome, answers, notes };
    if (recording && !isDeepStrictEqual(recording.result, result)) await appendFirmly(path, storedResult(result));
  }
}

import { RECORDING_SUFFIX } from "../recording/chunks.ts";
import type { Outcome, TrialResult } from "../recording/records.ts";
import type { Entry } from "./journal.ts";
import type { PlannedTrial } from "./order.ts";

export interface Attempt {
  trial: Trial;
  /** From 1. */
  number: number;
  /** Whether its ride came to a proper end. */
  isRidden: boolean;
  /** Absent while it is being ridden or rated. */
  outcome?: Outcome;
  answers: TrialResult["answers"];
  notes: string[];
}

export interface Trial extends PlannedTrial {
  attempts: Attempt[];
  isSkipped: boolean;
}

export function recordingName({ number, condition }: PlannedTrial, attempt: number): string {
  return `${String(number).padStart(2, "0")}-${condition}-attempt${attempt}${RECORDING_SUFFIX}`;
}

/** How far one participant has got: what the entries of their journal add up to. */
export class Progress {
  readonly trials: Trial[];
  /** In the order started. */
  readonly attempts: Attempt[] = [];
  /** Those from before the first ride, which go to that. */
  readonly earlyNotes: string[] = [];

  constructor(planned: readonly PlannedTrial[]) {
    this.trials = planned.map((trial) => ({ ...trial, attempts: [], isSkipped: false }));
  }

  get open(): Trial | undefined {
    return this.trials.find(({ attempts, isSkipped }) => !isSkipped && attempts.at(-1)?.outcome !== "done");
  }

  /** The one before the open trial, or the last if none is open. */
  get previous(): Trial | undefined {
    return this.open ? this.trials[this.trials.indexOf(this.open) - 1] : this.trials.at(-1);
  }

  /** Returns the attempt that it concerns. */
  apply(entry: Entry): Attempt | undefined {
    if (entry.type === "note") {
      (this.attempts.at(-1)?.notes ?? this.earlyNotes).push(entry.text);
      return this.attempts.at(-1);
    }
    const trial = this.trials.find(({ number }) => number === entry.trial);
    if (!trial) return undefined;
    if (entry.type === "started") this.start(trial, entry.attempt);
    if (entry.type === "skipped" || entry.type === "reopened") trial.isSkipped = entry.type === "skipped";
    const attempt = trial.attempts.at(-1);
    if (!attempt) return undefined;
    if (entry.type === "ridden") attempt.isRidden = true;
    if (entry.type === "closed") Object.assign(attempt, { outcome: entry.outcome, answers: entry.answers });
    if (entry.type === "reopened" && attempt.outcome === "done") attempt.outcome = "redone";
    return attempt;
  }

  private start(trial: Trial, number: number): void {
    const attempt = { trial, number, isRidden: false, answers: [], notes: this.earlyNotes.splice(0) };
    trial.attempts.push(attempt);
    this.attempts.push(attempt);
  }
}

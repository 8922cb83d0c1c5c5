import { describeParameters } from "./captions.ts";
import type { Result } from "./result.ts";

/** Finds what would spoil a study's statistics unnoticed: a trial that counts twice, or a condition that changed. */
export class StudyCheck {
  readonly warnings: string[] = [];
  private readonly trials = new Map<string, string>();
  private readonly conditions = new Map<string, { recording: string; setups: Set<string> }>();

  /** `digest` stands for the contents of the scenario's files, if they are known. */
  add(result: Result, digest: string | undefined): void {
    const { recording, study, participant, trial, condition, outcome, practice, control } = result;
    if (outcome !== "done" || practice) return;
    const trialKey = JSON.stringify([study, participant, trial]);
    const twin = this.trials.get(trialKey);
    if (twin) this.warnings.push(`${recording}: is trial ${trial} of ${participant}, and so is ${twin}`);
    else this.trials.set(trialKey, recording);
    if (digest === undefined) return;
    const conditionKey = JSON.stringify([study, condition]);
    const setup = JSON.stringify([digest, control, describeParameters(result.parameters)]);
    const first = this.conditions.get(conditionKey) ?? { recording, setups: new Set([setup]) };
    if (!first.setups.has(setup)) {
      const differences = "in its scenario's files, its parameters or its control";
      this.warnings.push(`${recording}: the condition "${condition}" differs from ${first.recording} ${differences}`);
    }
    first.setups.add(setup);
    this.conditions.set(conditionKey, first);
  }
}

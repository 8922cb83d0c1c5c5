import { InputError } from "../../../base/files/input-error.ts";
import type { Journal, Opening } from "../../../study/journal.ts";
import { type Condition, questionsAfter } from "../../../study/plan.ts";
import { Progress } from "../../../study/progress.ts";
import type { Study } from "./load-study.ts";

// A plan's wording may be put right during a study. What is ridden, and the scale of a question, may not.

export function definitionOf({ scenario, parameters, seed, duration }: Condition): string {
  const sorted = Object.entries(parameters).sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify({ scenario, parameters: Object.fromEntries(sorted), seed, duration });
}

export function checkSameRides(opening: Opening, { plan, conditions }: Study, file: string): void {
  if (opening.study !== plan.name) {
    throw new InputError(`belongs to the study "${opening.study}"; choose another --output`, { file });
  }
  for (const { id, definition } of opening.conditions) {
    const condition = conditions.get(id);
    if (condition && definitionOf(condition) === definition) continue;
    throw new InputError(`this participant began with "${id}" as ${definition}, and the plan now differs`, { file });
  }
}

/** Answers on two scales would share a column, whoever gave them. */
export function checkSameScales(journals: Journal[], { plan, conditions }: Study, output: string): void {
  for (const journal of journals) {
    for (const { trial, answers } of new Progress(journal).attempts) {
      const condition = conditions.get(trial.condition);
      const questions = condition ? questionsAfter(plan, condition) : plan.questions;
      for (const { question, min, max } of answers) {
        const now = questions.find(({ id }) => id === question);
        if (!now || min === undefined || (now.min === min && now.max === max)) continue;
        const then = `${journal.opening.participant} answered "${question}" on a scale from ${min} to ${max}`;
        const remedy = "give the question a new id, or choose another --output";
        throw new InputError(`${then}, and the plan now has ${now.min} to ${now.max}; ${remedy}`, { file: output });
      }
    }
  }
}

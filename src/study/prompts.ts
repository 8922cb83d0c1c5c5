import type { TrialResult } from "../links/recording/records.ts";
import type { Prompt } from "../model/frames/messages.ts";
import type { Phase } from "./operator-messages.ts";
import type { PlannedTrial } from "./order.ts";
import { type Condition, type Plan, type Question, questionsAfter } from "./plan.ts";
import type { Progress } from "./progress.ts";

/** For the operator. */
export function trialName({ number, condition }: Pick<PlannedTrial, "number" | "condition">): string {
  return number === 0 ? "the practice ride" : `trial ${number} (${condition})`;
}

/** Of the open trial. A participant never sees the name of a condition or a scenario. */
export function rideTitle({ labels }: Plan, { open, trials }: Progress): string {
  if (!open?.number) return labels.practice;
  return labels.ride.replaceAll("{number}", String(open.number)).replaceAll("{count}", String(trials.at(-1)?.number));
}

/** What the participant reads in this phase, if anything. */
export function promptFor(
  phase: Phase,
  plan: Plan,
  progress: Progress,
  condition: Condition | undefined,
): Omit<Prompt, "id"> | undefined {
  const { labels } = plan;
  if (!condition) return { title: labels.thanks, text: plan.closing, questions: [] };
  const title = rideTitle(plan, progress);
  switch (phase) {
    case "welcome":
      return { title: labels.welcome, text: plan.instructions, questions: [], button: labels.continue };
    case "ready":
      return plan.operatorStarts
        ? { title, text: condition.instructions || labels.waiting, questions: [] }
        : { title, text: condition.instructions, questions: [], button: labels.start };
    case "questions":
      return { title: labels.questions, text: "", questions: questionsAfter(plan, condition), button: labels.continue };
    default:
      return undefined;
  }
}

export function isOnScale({ min, max }: Question, value: number): boolean {
  return Number.isInteger(value) && value >= min && value <= max;
}

/** Undefined unless every question has an answer on its scale. */
export function checkAnswers(questions: Question[], given: Record<string, number>): TrialResult["answers"] | undefined {
  if (!questions.every((question) => isOnScale(question, given[question.id]))) return undefined;
  return questions.map(({ id, min, max }) => ({ question: id, value: given[id], min, max }));
}

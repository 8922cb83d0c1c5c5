import type { Prompt } from "../frames/messages.ts";
import type { TrialResult } from "../recording/records.ts";
import type { Phase } from "./operator-messages.ts";
import { type Condition, type Plan, type Question, questionsAfter } from "./plan.ts";
import type { Progress } from "./progress.ts";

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

/** Undefined unless every question has an answer on its scale. */
export function checkAnswers(questions: Question[], given: Record<string, number>): TrialResult["answers"] | undefined {
  const isFair = ({ id, min, max }: Question): boolean =>
    Number.isInteger(given[id]) && given[id] >= min && given[id] <= max;
  return questions.every(isFair) ? questions.map(({ id }) => ({ question: id, value: given[id] })) : undefined;
}

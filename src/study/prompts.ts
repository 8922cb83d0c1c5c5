import type { Prompt } from "../frames/messages.ts";
import type { TrialResult } from "../recording/records.ts";
import type { Phase } from "./operator-messages.ts";
import { type Condition, type Plan, type Question, questionsAfter } from "./plan.ts";
import type { Progress } from "./progress.ts";

/** Of the open trial. A participant never sees the name of a condition or a scenario. */
export function rideTitle({ open, trials }: Progress): string {
  return open?.number ? `Ride ${open.number} of ${trials.at(-1)?.number}` : "Practice ride";
}

/** What the participant reads in this phase, if anything. */
export function promptFor(
  phase: Phase,
  plan: Plan,
  progress: Progress,
  condition: Condition | undefined,
): Omit<Prompt, "id"> | undefined {
  if (!condition) return { title: "Thank you", text: plan.closing, questions: [] };
  const title = rideTitle(progress);
  switch (phase) {
    case "welcome":
      return { title: "Welcome", text: plan.instructions, questions: [], button: "Continue" };
    case "ready":
      return plan.operatorStarts
        ? { title, text: condition.instructions || "The ride will start shortly.", questions: [] }
        : { title, text: condition.instructions, questions: [], button: "Start" };
    case "questions":
      return { title: "About this ride", text: "", questions: questionsAfter(plan, condition), button: "Continue" };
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

import type { Prompt } from "../../model/frames/messages.ts";

/** The answers given so far, in the order of the questions. */
export type Ticks = (number | null)[];

// One place, and only in this tab: the ticks outlive a reload and a restart of the host, but no other prompt.
const STORAGE_KEY = "kerbside-ticks";

let kept: { page: string; ticks: Ticks } | undefined;

const pageOf = ({ id, questions }: Prompt): string => JSON.stringify([id, questions]);

export function keepTicks(prompt: Prompt, ticks: Ticks): void {
  kept = { page: pageOf(prompt), ticks };
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
  } catch {
    // Without storage they last as long as the page.
  }
}

/** What was ticked on this very prompt. Those of any other are forgotten. */
export function recallTicks(prompt: Prompt): Ticks {
  try {
    kept ??= JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    // The browser refuses storage.
  }
  const ticks = kept?.page === pageOf(prompt) ? kept.ticks : prompt.questions.map(() => null);
  keepTicks(prompt, ticks);
  return ticks;
}

import type { Pause, TrialResult } from "../links/recording/records.ts";
import type { DatedEntry } from "./journal.ts";
import type { Attempt, Episode } from "./progress.ts";

export const OPERATOR_ENDED = "the operator ended the ride";

export function notesOf({ log }: Episode): string[] {
  return log.flatMap((entry) => (entry.type === "note" ? entry.text : []));
}

function msAt({ utc }: DatedEntry): number {
  // biome-ignore lint/style/noRestrictedGlobals: this reads a text, and no clock
  return Date.parse(utc);
}

/** A pause that the operator takes over stays one pause. Nobody knows how long the one lasted that a crash ended. */
function pausesIn(log: DatedEntry[]): Pause[] {
  const pauses: Pause[] = [];
  let running: { pause: Pause; since: number } | undefined;
  for (const entry of log) {
    if (entry.type === "paused" && !running) {
      running = { pause: { by: entry.by, time: entry.time }, since: msAt(entry) };
      pauses.push(running.pause);
    } else if (running && (entry.type === "resumed" || entry.type === "ridden" || entry.type === "closed")) {
      const isCrash = entry.type === "closed" && entry.outcome === "crashed";
      if (!isCrash) running.pause.seconds = (msAt(entry) - running.since) / 1000;
      running = undefined;
    }
  }
  return pauses;
}

/** All that the journal says of an attempt but its outcome, which an open one lacks. Version 1 kept no pauses. */
export function detailsOf(attempt: Attempt): Omit<TrialResult, "outcome"> {
  const { answers, log, version } = attempt;
  const corrections = log.flatMap((entry) =>
    entry.type === "corrected" ? { question: entry.question, from: entry.from, to: entry.to } : [],
  );
  return {
    answers,
    notes: notesOf(attempt),
    ...(version > 1 && { pauses: pausesIn(log) }),
    ...(corrections.length > 0 && { corrections }),
  };
}

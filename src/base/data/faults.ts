import { closest, distance } from "fastest-levenshtein";

export type KeyPath = (string | number)[];

/** A mistake that only shows while building. The path leads to its key in the scenario file. */
export interface Fault {
  path: KeyPath;
  message: string;
}

const MOST_NAMES_LISTED = 16;

/** Says that `name` is not among `known`, and what may have been meant. */
export function unknownName(what: string, name: string, known: readonly string[]): string {
  const problem = `there is no ${what} "${name}"`;
  if (known.length === 0) return problem;
  const typed = name.toLowerCase();
  const nearest = known.find((other) => other.toLowerCase() === typed) ?? closest(name, known);
  const isNear = distance(typed, nearest.toLowerCase()) <= Math.max(Math.min(2, name.length - 1), name.length / 3);
  const longer = typed.length > 3 ? known.filter((other) => other.toLowerCase().startsWith(typed)) : [];
  if (isNear || longer.length === 1) return `${problem}; did you mean "${isNear ? nearest : longer[0]}"?`;
  return known.length <= MOST_NAMES_LISTED ? `${problem}; choose from ${known.join(", ")}` : problem;
}

import { closest, distance } from "fastest-levenshtein";

export type KeyPath = (string | number)[];

/** A mistake that only shows while building. The path leads to its key in the scenario file. */
export interface Fault {
  path: KeyPath;
  message: string;
}

const MOST_NAMES_LISTED = 8;

/** Says that `name` is not among `known`, and what may have been meant. */
export function unknownName(what: string, name: string, known: readonly string[]): string {
  const problem = `there is no ${what} "${name}"`;
  if (known.length === 0) return problem;
  const best = known.find((other) => other.toLowerCase() === name.toLowerCase()) ?? closest(name, known);
  if (distance(name.toLowerCase(), best.toLowerCase()) <= Math.max(2, name.length / 3)) {
    return `${problem}; did you mean "${best}"?`;
  }
  return known.length <= MOST_NAMES_LISTED ? `${problem}; choose from ${known.join(", ")}` : problem;
}

import { rollups, sum } from "d3-array";
import { describeTally } from "../../../analysis/delivery.ts";
import { type Finished, RESULT_COLUMNS } from "./task.ts";

const REASONS_LISTED = 10;

/** The commonest reasons why conflicts were not delivered, and then the counts over all runs. */
export function tallyOf(runs: Finished[]): string {
  const reasons = runs.flatMap(({ conflicts }) => conflicts.reasons);
  const commonest = rollups(
    reasons,
    ({ length }) => length,
    (reason) => reason,
  ).sort(([, a], [, b]) => b - a);
  const staged = sum(runs, ({ conflicts }) => conflicts.count);
  const collisions = sum(runs, ({ cells }) => Number(cells[RESULT_COLUMNS.indexOf("collisions")]));
  return [
    ...commonest.slice(0, REASONS_LISTED).map(([reason, count]) => `${count} not delivered: ${reason}`),
    describeTally(reasons.length, staged, collisions),
  ].join("\n");
}

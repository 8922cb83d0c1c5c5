import { groups } from "d3-array";
import { type Plan, questionsAfter, ridesOf } from "./plan.ts";

/** A warning for each question whose answers would share a column on different scales. */
export function mixedScales(plan: Plan): string[] {
  const asked = ridesOf(plan).flatMap(({ condition }) =>
    questionsAfter(plan, condition).map(({ id, min, max }) => ({ id, scale: `${min} to ${max}`, ride: condition.id })),
  );
  return groups(asked, ({ id }) => id).flatMap(([id, [first, ...rest]]) => {
    const other = rest.find(({ scale }) => scale !== first.scale);
    if (!other) return [];
    const scales = `from ${first.scale} in "${first.ride}" and from ${other.scale} in "${other.ride}"`;
    return `the question "${id}" runs ${scales}, and both go to the column answer_${id}; give one a new id`;
  });
}

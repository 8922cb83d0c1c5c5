import { groups, rollup } from "d3-array";
import { describeParameters } from "../captions.ts";
import type { Result, Trial } from "../result.ts";

export interface Condition {
  name: string;
  colour: string;
  trials: Trial[];
}

/** Told apart with the common kinds of colour blindness too. */
const COLOURS = ["#0072b2", "#009e73", "#cc79a7", "#56b4e9", "#8c6d1f", "#5b4fb3", "#d55e00", "#444444"];
export const UNCOMPARED = "#7a8896";

export function colourAt(index: number): string {
  return COLOURS[index % COLOURS.length];
}

export function counts({ control, practice, outcome, complete, abandoned }: Result): boolean {
  return control !== null && complete && !abandoned && !practice && (outcome === null || outcome === "done");
}

/** Names a ride outside a study by its scenario, and the parameters in which that scenario's rides differ. */
function namerAmong(all: Result[]): (result: Result) => string {
  const outside = all.filter(({ condition }) => condition === null);
  const variedIn = rollup(outside, variedAmong, ({ scenario }) => scenario);
  const isOneScenario = variedIn.size === 1 && outside.length === all.length;
  return ({ scenario, parameters }) => {
    const varied = Object.entries(parameters).filter(([name]) => variedIn.get(scenario)?.includes(name));
    const needsScenario = varied.length === 0 || !isOneScenario;
    return [...(needsScenario ? [scenario] : []), ...describeParameters(Object.fromEntries(varied))].join(", ");
  };
}

function variedAmong(results: Result[]): string[] {
  const names = new Set(results.flatMap(({ parameters }) => Object.keys(parameters)));
  return [...names].filter((name) =>
    results.some(({ parameters }) => parameters[name] !== results[0].parameters[name]),
  );
}

/** The rides to compare. Practice, attempts that were not seen through, abandoned rides and incomplete recordings are left out. */
export function conditionsOf(trials: Trial[]): Condition[] {
  const compared = trials.filter(({ result }) => counts(result));
  const results = compared.map(({ result }) => result);
  const nameOf = namerAmong(results);
  const hasSeveralStudies = new Set(results.map(({ study }) => study)).size > 1;
  const studyName = ({ study, condition, group }: Result): string | null =>
    study === null ? null : `${hasSeveralStudies ? `${study}: ` : ""}${condition}${group ? `, ${group}` : ""}`;
  return groups(compared, ({ result }) => studyName(result) ?? nameOf(result))
    .sort(([a, [one]], [b, [other]]) => byPlan(one, other) || byName(a, b))
    .map(([name, members], index) => ({ name, colour: colourAt(index), trials: members }));
}

function byPlan(a: Trial, b: Trial): number {
  return byName(a.result.study ?? "", b.result.study ?? "") || a.conditionNumber - b.conditionNumber;
}

/** Numbers within the names go by their value, decimals too. */
function byName(a: string, b: string): number {
  const padded = (name: string): string => name.replace(/\d+\.\d+|\d+/g, (number) => Number(number).toFixed(6));
  return padded(a).localeCompare(padded(b), "en", { numeric: true });
}

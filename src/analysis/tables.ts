import { type ColumnsOf, namesOf } from "./columns.ts";
import { ENCOUNTER_COLUMNS } from "./encounter-columns.ts";
import { GAP_COLUMNS } from "./gaps.ts";
import { MEASURE_NAMES } from "./measures.ts";
import type { Labels, Result, TrialRow } from "./result.ts";

// Users' scripts read these columns by name. None is ever renamed or removed.

export type Cell = string | number | boolean | null | undefined;
export type Row = Cell[];

export const LABELS = [
  ...["recording", "study", "participant", "condition", "trial", "repetition", "attempt", "practice", "outcome"],
  ...["scenario", "seed"],
] as (keyof Labels)[];
const RIDE = ["control", "startedAt", "productVersion", "duration", "complete", "endReason"] as const;

interface NamedColumns {
  titles: string[];
  cellsOf(record: Record<string, Cell>): Row;
}

/** A column for each name that any of the records has. The prefix keeps users' names apart from ours. */
export function namedColumns(prefix: string, records: Record<string, Cell>[]): NamedColumns {
  const names = [...new Set(records.flatMap((record) => Object.keys(record)))].sort();
  return {
    titles: names.map((name) => `${prefix}_${name}`),
    cellsOf: (record) => names.map((name) => (Object.hasOwn(record, name) ? record[name] : null)),
  };
}

function parameterColumns(results: TrialRow[]): NamedColumns {
  const parameters = results.map((result) => result.parameters);
  return namedColumns("param", parameters);
}

export function* trialTable(results: TrialRow[]): Generator<Row> {
  const parameters = parameterColumns(results);
  const answers = namedColumns(
    "answer",
    results.map(({ answers }) => answers),
  );
  const fixed = [...LABELS, ...RIDE, ...MEASURE_NAMES];
  yield [
    ...fixed,
    "alarms",
    "notes",
    ...parameters.titles,
    ...answers.titles,
    "pauses",
    "pausedSeconds",
    "corrections",
    "abandoned",
  ];
  for (const result of results) {
    const named = [...parameters.cellsOf(result.parameters), ...answers.cellsOf(result.answers)];
    const corrections = result.corrections.map(({ question, from, to }) => `${question}: ${from} to ${to}`);
    const conduct = [result.pauses, result.pausedSeconds, corrections.join(" | "), result.abandoned];
    yield [
      ...fixed.map((key) => result[key]),
      result.alarms.join(" | "),
      result.notes.join(" | "),
      ...named,
      ...conduct,
    ];
  }
}

/** A row for each of the things found in a ride, which the column `counter` numbers from 1 in each. */
function* numberedTable<Found extends Record<keyof Found, Cell>>(
  results: Result[],
  counter: string,
  columns: ColumnsOf<Found>,
  foundIn: (result: Result) => Found[],
): Generator<Row> {
  const parameters = parameterColumns(results);
  const names = namesOf<keyof Found & string>(columns);
  yield [...LABELS, counter, ...names, ...parameters.titles];
  for (const result of results) {
    const [labels, named] = [LABELS.map((key) => result[key]), parameters.cellsOf(result.parameters)];
    for (const [index, found] of foundIn(result).entries()) {
      yield [...labels, index + 1, ...names.map((name) => found[name]), ...named];
    }
  }
}

export function* gapTable(results: Result[]): Generator<Row> {
  const parameters = parameterColumns(results);
  const names = namesOf(GAP_COLUMNS);
  yield [...LABELS, ...names, ...parameters.titles];
  for (const result of results) {
    const [labels, named] = [LABELS.map((key) => result[key]), parameters.cellsOf(result.parameters)];
    for (const gap of result.gaps) yield [...labels, ...names.map((name) => gap[name]), ...named];
  }
}

export function encounterTable(results: Result[]): Generator<Row> {
  return numberedTable(results, "encounter", ENCOUNTER_COLUMNS, ({ encounters }) => encounters);
}

import { SHAPES } from "../../components/road-user.ts";
import { compassFromHeading, DEGREE } from "../geometry/angles.ts";
import type { Header } from "../recording/records.ts";
import type { RecordedUser, Sample } from "../recording/sample.ts";
import { MEASURES, type StagedEncounter } from "./measures.ts";
import type { Labels, Result } from "./result.ts";
import { rounded } from "./rounding.ts";

// Users' scripts read these columns by name. None is ever renamed or removed.

export type Cell = string | number | boolean | null | undefined;
export type Row = Cell[];

const LABELS = [
  ...["recording", "study", "participant", "condition", "trial", "attempt", "practice", "outcome"],
  ...["scenario", "seed"],
] as (keyof Labels)[];
const RIDE = ["control", "startedAt", "productVersion", "duration", "complete", "endReason"] as const;
const ENCOUNTER: (keyof StagedEncounter)[] = [
  "other",
  "otherType",
  "otherShape",
  "kind",
  "staged",
  "critical",
  "start",
  "end",
  "time",
  "x",
  "y",
  "riderSpeed",
  "otherSpeed",
  "collisions",
  "impactSpeed",
  "minTtc",
  "requiredDeceleration",
  "whoMustBrake",
  "pet",
  "whoWasFirst",
  "pass",
  "passingSide",
  "passingDistance",
  "passingSpeed",
  "stimulus",
  "reactionTime",
  "brakeReactionTime",
  "steerReactionTime",
];

/** A column for each name that any of the records has. The prefix keeps users' names apart from ours. */
export function namedColumns(
  prefix: string,
  records: Record<string, Cell>[],
): { titles: string[]; cellsOf: (record: Record<string, Cell>) => Row } {
  const names = [...new Set(records.flatMap((record) => Object.keys(record)))].sort();
  return {
    titles: names.map((name) => `${prefix}_${name}`),
    cellsOf: (record) => names.map((name) => (Object.hasOwn(record, name) ? record[name] : null)),
  };
}

export function* trialTable(results: Result[]): Generator<Row> {
  const parameters = namedColumns(
    "param",
    results.map(({ parameters }) => parameters),
  );
  const answers = namedColumns(
    "answer",
    results.map(({ answers }) => answers),
  );
  const fixed = [...LABELS, ...RIDE, ...MEASURES];
  yield [...fixed, "notes", ...parameters.titles, ...answers.titles];
  for (const result of results) {
    const named = [...parameters.cellsOf(result.parameters), ...answers.cellsOf(result.answers)];
    yield [...fixed.map((key) => result[key]), result.notes.join(" | "), ...named];
  }
}

export function* encounterTable(results: Result[]): Generator<Row> {
  const parameters = namedColumns(
    "param",
    results.map(({ parameters }) => parameters),
  );
  yield [...LABELS, "encounter", ...ENCOUNTER, ...parameters.titles];
  for (const result of results) {
    const [labels, named] = [LABELS.map((key) => result[key]), parameters.cellsOf(result.parameters)];
    for (const [index, encounter] of result.encounters.entries()) {
      yield [...labels, index + 1, ...ENCOUNTER.map((key) => encounter[key]), ...named];
    }
  }
}

export const TRAJECTORY_TITLES = [
  ...["recording", "time", "id", "role", "type", "shape", "length", "width", "x", "y", "z", "angle", "speed"],
  ...["acceleration", "lane", "signals", "steerAngle", "leanAngle", "powerInput", "brakeInput", "steerInput"],
];

export function trajectoryRows(path: string, { lanes }: Header, { time, rider, inputs, others = [] }: Sample): Row[] {
  const rowOf = (user: RecordedUser): Row => {
    const { length, width, x, y, z, speed, acceleration } = user;
    const angle = rounded(compassFromHeading(user.heading)) % 360;
    const numbers = [length, width, x, y, z, angle, speed, acceleration].map(rounded);
    const own = user === rider &&
      inputs && [user.steer / DEGREE, user.lean / DEGREE, inputs.power, inputs.brake, inputs.steer];
    const who = [user.name, user.role, user.typeName, SHAPES[user.shape]];
    return [
      path,
      time,
      ...who,
      ...numbers,
      lanes[user.lane],
      user.signals,
      ...(own ? own.map(rounded) : Array(5).fill(null)),
    ];
  };
  return (rider ? [rider, ...others] : others).map(rowOf);
}

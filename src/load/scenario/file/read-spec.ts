import type { DataFile } from "../../../base/data/data-file.ts";
import type { Fault, KeyPath } from "../../../base/data/faults.ts";
import { validate } from "../../../base/data/validate.ts";
import { InputError } from "../../../base/files/input-error.ts";
import { refuseLaterVersion } from "../../../base/files/version.ts";
import { type Combination, readSeries } from "./combinations.ts";
import { type ParameterValue, parametersSchema, parameterValues, substitute } from "./parameters.ts";
import { FORMAT_VERSION, type ScenarioSpec, scenarioSchema } from "./schema.ts";

function topLevelOf(file: DataFile): Record<string, unknown> {
  const { data } = file;
  if (typeof data !== "object" || data === null || Array.isArray(data)) {
    throw new InputError(`is not a scenario, which begins with "version: ${FORMAT_VERSION}"`, { file: file.file });
  }
  refuseLaterVersion(data, FORMAT_VERSION, file.file);
  return data as Record<string, unknown>;
}

const keyOf = (path: KeyPath): string => JSON.stringify(path);

/** Stands in for a series while the rest of the file is checked, so that the other conflicts keep their positions. */
const STAND_IN = { actor: "series", at: [0, 0] };

/** The file's keys, with the parameters filled in and every value checked. */
export function readSpec(
  file: DataFile,
  settings: Record<string, string>,
): { spec: ScenarioSpec; parameters: Record<string, ParameterValue>; series: Map<number, Combination[]> } {
  const { parameters: declared = {}, ...body } = topLevelOf(file);
  const faults: Fault[] = [];
  const declarations = validate(parametersSchema, declared, faults);
  file.refuse(faults.map(({ path, message }) => ({ path: ["parameters", ...path], message })));
  const values = parameterValues(declarations ?? {}, settings, file.file, faults);
  const series = readSeries(body.conflicts, values, faults);
  if (Array.isArray(body.conflicts))
    body.conflicts = body.conflicts.map((written, index) => (series.has(index) ? STAND_IN : written));
  const filledIn = substitute(body, values, faults);
  const reported = new Set(faults.map(({ path }) => keyOf(path)));
  const wrongValues: Fault[] = [];
  const spec = validate(scenarioSchema, filledIn, wrongValues);
  file.refuse([...faults, ...wrongValues.filter(({ path }) => !reported.has(keyOf(path)))]);
  const checked = spec as ScenarioSpec;
  checked.conflicts &&= checked.conflicts.map((conflict, index) => series.get(index)?.[0].spec ?? conflict);
  return { spec: checked, parameters: Object.fromEntries(values), series };
}

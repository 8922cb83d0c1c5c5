import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, normalize } from "pathe";
import { networkImport } from "../../../../systems/network-import.ts";
import { readDataFile } from "../../../base/data/data-file.ts";
import type { Fault } from "../../../base/data/faults.ts";
import { InputError } from "../../../base/files/input-error.ts";
import type { LoadRequest, Scenario, SeriesOrder } from "../../../model/scenario/scenario.ts";
import { mixedScales } from "../../../study/mixed-scales.ts";
import { seriesRowCount } from "../../../study/order.ts";
import { type Condition, type Plan, readPlan, ridesOf } from "../../../study/plan.ts";
import { printWarnings } from "../../node/process/arguments.ts";
import { diskFiles, locateScenario } from "../../node/process/disk-files.ts";
import { bundledNames, findBundled, STUDY_SUFFIX } from "../../ride/bundled.ts";

export interface Study {
  plan: Plan;
  /** The plan's file name without its endings. */
  stem: string;
  /** By id, with the practice ride. */
  conditions: Map<string, Condition>;
  /** How many orders the series of conflicts in its rides have: 1 without any. */
  seriesRows: number;
  load(condition: Condition, repetition: number, seriesRow?: number): Promise<Scenario>;
  /** As it is for someone who began with a journal of version 1, in which the id `1.0` is `1`. */
  withNamesByValue(): Study;
}

function locatePlan(nameOrPath: string): Pick<LoadRequest, "files" | "entry"> {
  const bundled = findBundled(nameOrPath, STUDY_SUFFIX);
  if (!bundled && !/[./\\]/.test(nameOrPath) && !existsSync(nameOrPath)) {
    const names = bundledNames(STUDY_SUFFIX).join(", ");
    throw new InputError(`"${nameOrPath}" is neither a file nor a bundled study (${names})`);
  }
  return bundled ?? { files: diskFiles, entry: normalize(nameOrPath) };
}

/** Reads a plan and tries each of its rides, so that no fault shows only once a participant is on the bicycle. */
export async function loadStudy(nameOrPath: string, overrides: Partial<LoadRequest>): Promise<Study> {
  const { files, entry } = locatePlan(nameOrPath);
  const file = await readDataFile(files, entry);
  const plan = readPlan(file);
  const load = async (
    { scenario, parameters, seed }: Condition,
    seedInForce = seed,
    seriesOrder?: SeriesOrder,
  ): Promise<Scenario> => {
    const isBeside = /[./\\]/.test(scenario) && !isAbsolute(scenario);
    return networkImport.run({
      ...locateScenario(isBeside ? join(dirname(entry), scenario) : scenario),
      ...overrides,
      seed: seedInForce,
      seriesOrder,
      parameters: Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, String(value)])),
    });
  };
  const faults: Fault[] = [];
  const seeds: number[] = [];
  const seriesSizes: number[] = [];
  const warnings = new Set(mixedScales(plan).map((warning) => `${entry}: ${warning}`));
  for (const { condition, path } of ridesOf(plan)) {
    try {
      const scenario = await load(condition);
      seeds.push(scenario.seed);
      seriesSizes.push(...(scenario.series ?? []).map(({ conflicts }) => conflicts.length));
      for (const warning of scenario.warnings) warnings.add(warning);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push({ path, message: error.message });
    }
  }
  file.refuse(faults);
  printWarnings([...warnings]);
  const studyOf = (read: Plan): Study => {
    const rides = ridesOf(read).map(({ condition }) => condition);
    return {
      plan: read,
      stem: basename(entry).replace(/(\.study)?\.(ya?ml|json)$/i, ""),
      conditions: new Map(rides.map((condition) => [condition.id, condition])),
      seriesRows: seriesRowCount(seriesSizes),
      load: (condition, repetition, seriesRow) => {
        const ride = rides.findIndex(({ id }) => id === condition.id);
        // Each condition has a square of its own, so that one ride does not give away the order of the next.
        const order = seriesRow === undefined ? undefined : { seed: read.seed + ride, row: seriesRow + repetition - 2 };
        // Everyone meets the same traffic in a repetition, and nobody meets the same twice.
        return load(condition, seeds[ride] + repetition - 1, order);
      },
      withNamesByValue: () => studyOf(readPlan(file, "by value")),
    };
  };
  return studyOf(plan);
}

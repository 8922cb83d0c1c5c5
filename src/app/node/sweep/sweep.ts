import productVersion from "kerbside:version";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { namedColumns, type Row } from "../../../analysis/tables.ts";
import { InputError } from "../../../input/input-error.ts";
import { RECORDING_SUFFIX } from "../../../recording/chunks.ts";
import { packScenario } from "../../../scenario/packed.ts";
import type { Scenario } from "../../../scenario/scenario.ts";
import { loadForCommand, printWarnings } from "../../cli/arguments.ts";
import type { SweepFlags } from "../../cli/sweep.ts";
import { csvOf } from "../analysis/csv.ts";
import { checkOutputs } from "../analysis/files.ts";
import { Journal, journalPathOf } from "./journal.ts";
import { type Plan, type Run, runsOf } from "./plan.ts";
import { workThrough } from "./pool.ts";
import { type Failure, type Finished, RESULT_COLUMNS } from "./task.ts";

type Outcomes = Map<number, Finished | Failure>;

const LISTED = 20;

/** Changes with anything that could change a result, or what is kept of it. */
async function fingerprintOf(scenario: Scenario, plan: Plan, flags: SweepFlags): Promise<string> {
  const { files } = await packScenario(scenario);
  const plugins = await Promise.all((flags.plugin ?? []).map((path) => readFile(path)));
  const settings = [productVersion, RESULT_COLUMNS, plan, scenario.parameters, flags.duration, flags.recordings];
  const hash = createHash("sha256").update(JSON.stringify(settings));
  for (const path of Object.keys(files).sort()) hash.update(files[path]);
  for (const bytes of plugins) hash.update(bytes);
  return hash.digest("hex");
}

function recordingOf({ number }: Run, { recordings }: SweepFlags): string | undefined {
  return recordings && join(recordings, `run-${String(number).padStart(4, "0")}${RECORDING_SUFFIX}`);
}

/** Resumes or starts, and refuses to replace what another sweep has left. Without `--output` there is no journal. */
async function openJournal(
  scenario: Scenario,
  plan: Plan,
  runs: Run[],
  flags: SweepFlags,
): Promise<Journal | undefined> {
  const { output, overwrite } = flags;
  if (output !== undefined) {
    await checkOutputs([output, journalPathOf(output)], [...scenario.origin.paths, ...(flags.plugin ?? [])]);
  }
  const fingerprint = await fingerprintOf(scenario, plan, flags);
  const resumed = output === undefined || overwrite ? undefined : Journal.resume(journalPathOf(output), fingerprint);
  if (resumed) return resumed;
  const kept = runs.map((run) => recordingOf(run, flags)).find((path) => path && existsSync(path));
  if (kept)
    throw new InputError("exists, and a recording is never overwritten. Choose another --recordings", { file: kept });
  if (output === undefined) return undefined;
  if (!overwrite && (await stat(output).catch(() => undefined))?.size) {
    throw new InputError("exists. Choose another --output, or replace it with --overwrite", { file: output });
  }
  await writeFile(output, "");
  return Journal.start(journalPathOf(output), fingerprint);
}

function* tableOf(scenario: Scenario, runs: Run[], outcomes: Outcomes): Generator<Row> {
  const parameters = namedColumns("param", [scenario.parameters]);
  yield ["run", "scenario", "seed", ...parameters.titles, ...RESULT_COLUMNS, "error"];
  for (const { number, seed, values } of runs) {
    const outcome = outcomes.get(number);
    if (!outcome) continue;
    const rest =
      "error" in outcome
        ? [
            ...parameters.cellsOf({ ...scenario.parameters, ...values }),
            ...RESULT_COLUMNS.map(() => null),
            outcome.error,
          ]
        : [...parameters.cellsOf(outcome.parameters), ...outcome.cells, null];
    yield [number, scenario.name, seed, ...rest];
  }
}

function reportTrouble(scenario: Scenario, runs: Run[], outcomes: Outcomes): void {
  const warnings = new Set([...outcomes.values()].flatMap((outcome) => ("error" in outcome ? [] : outcome.warnings)));
  printWarnings([...warnings].filter((warning) => !scenario.warnings.includes(warning)).slice(0, LISTED));
  for (const { number, seed, values } of runs) {
    const outcome = outcomes.get(number);
    if (!outcome || !("error" in outcome)) continue;
    const settings = Object.entries(values).map(([name, value]) => `, ${name}=${value}`);
    console.error(`Error: run ${number} (seed ${seed}${settings.join("")}) failed: ${outcome.error}`);
    process.exitCode = outcome.isBadInput && process.exitCode !== 1 ? 2 : 1;
  }
}

/** The `sweep` command. */
export async function sweep(nameOrPath: string, flags: SweepFlags): Promise<void> {
  const { vary: variations = [], shard = { index: 1, count: 1 }, set = {}, plugin, duration, output } = flags;
  const both = variations.find(([name]) => Object.hasOwn(set, name));
  if (both) throw new InputError(`"${both[0]}" is given with both --set and --vary`);
  const firstValues = Object.fromEntries(variations.map(([name, values]) => [name, values[0]]));
  const scenario = await loadForCommand(nameOrPath, { ...flags, set: { ...set, ...firstValues } });
  const plan = { seeds: flags.seeds ?? [scenario.seed], variations, shard };
  const runs = runsOf(plan);
  if (flags.recordings) await mkdir(flags.recordings, { recursive: true });
  const journal = await openJournal(scenario, plan, runs, flags);
  const outcomes: Outcomes = new Map(journal?.finished);
  if (outcomes.size > 0) console.error(`Resuming: ${outcomes.size} of ${runs.length} runs are done.`);
  const isWhole = await workThrough({
    runs: runs.filter(({ number }) => !outcomes.has(number)),
    done: outcomes.size,
    jobs: flags.jobs ?? availableParallelism(),
    taskOf: (run) => {
      const [parameters, recording] = [{ ...set, ...run.values }, recordingOf(run, flags)];
      return { scenario: nameOrPath, seed: run.seed, parameters, plugin, duration, recording };
    },
    take({ number }, outcome) {
      outcomes.set(number, outcome);
      if (!("error" in outcome)) journal?.add(number, outcome);
    },
  });
  const csv = csvOf(tableOf(scenario, runs, outcomes));
  if (output === undefined) process.stdout.write(csv);
  else await writeFile(output, csv);
  reportTrouble(scenario, runs, outcomes);
  if (isWhole) return;
  console.error(
    `Interrupted after ${outcomes.size} of ${runs.length} runs.${journal ? " The same command goes on." : ""}`,
  );
  process.exitCode = 1;
}

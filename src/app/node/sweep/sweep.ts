import productVersion from "kerbside:version";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Cell, namedColumns, type Row } from "../../../analysis/tables.ts";
import { InputError } from "../../../input/input-error.ts";
import { RECORDING_SUFFIX } from "../../../recording/chunks.ts";
import { packScenario } from "../../../scenario/packed.ts";
import type { Scenario } from "../../../scenario/scenario.ts";
import { loadForCommand, printWarnings } from "../../cli/arguments.ts";
import type { SweepFlags } from "../../cli/sweep.ts";
import { csvOf } from "../analysis/csv.ts";
import { digestOf } from "../analysis/towns.ts";
import { checkOutputs } from "../outputs/checks.ts";
import { finishedIn, Journal, journalPathOf, type Opening } from "./journal.ts";
import { type Plan, type Run, runsOf } from "./plan.ts";
import { workThrough } from "./pool.ts";
import { type Failure, type Finished, RESULT_COLUMNS } from "./task.ts";

type Outcomes = Map<number, Finished | Failure>;

const LISTED = 20;

/** Changes with anything that could change a result, or what is kept of it. */
async function fingerprintOf(scenario: Scenario, { seeds, variations }: Plan, flags: SweepFlags): Promise<string> {
  const files = digestOf(await packScenario(scenario));
  const settings = [productVersion, RESULT_COLUMNS, seeds, variations, scenario.parameters, flags.duration];
  const hash = createHash("sha256").update(JSON.stringify([files, ...settings, flags.recordings]));
  for (const path of flags.plugin ?? []) hash.update(await readFile(path));
  return hash.digest("hex");
}

function recordingOf({ number }: Run, { recordings }: SweepFlags): string | undefined {
  return recordings && join(recordings, `run-${String(number).padStart(4, "0")}${RECORDING_SUFFIX}`);
}

/** Resumes or starts, and refuses to replace what another sweep has left. Without `--output` there is no journal. */
async function openJournal(
  scenario: Scenario,
  opening: Opening,
  runs: Run[],
  flags: SweepFlags,
): Promise<Journal | undefined> {
  const { output, overwrite, plugin = [] } = flags;
  if (output !== undefined) {
    await checkOutputs([output, journalPathOf(output)], [...scenario.origin.paths, ...plugin]);
  }
  const resumed = output === undefined || overwrite ? undefined : Journal.resume(journalPathOf(output), opening);
  if (resumed) return resumed;
  const kept = runs.map((run) => recordingOf(run, flags)).find((path) => path && existsSync(path));
  if (kept)
    throw new InputError("exists, and a recording is never overwritten. Choose another --recordings", { file: kept });
  if (output === undefined) return undefined;
  if (!overwrite && (await stat(output).catch(() => undefined))?.size) {
    throw new InputError("exists. Choose another --output, or replace it with --overwrite", { file: output });
  }
  const journal = Journal.start(journalPathOf(output), opening, Boolean(overwrite));
  await writeFile(output, "");
  return journal;
}

/** A negative number must not be taken for a formula. */
function asCells(values: Run["values"]): Record<string, Cell> {
  const cellOf = (text: string): Cell => (Number.isFinite(Number(text)) ? Number(text) : text);
  return Object.fromEntries(Object.entries(values).map(([name, text]) => [name, cellOf(text)]));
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
            ...parameters.cellsOf({ ...scenario.parameters, ...asCells(values) }),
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
  const failures = runs.flatMap((run) => {
    const outcome = outcomes.get(run.number);
    return outcome && "error" in outcome ? { ...run, ...outcome } : [];
  });
  for (const { number, seed, values, error } of failures.slice(0, LISTED)) {
    const settings = Object.entries(values).map(([name, value]) => `, ${name}=${value}`);
    console.error(`Error: run ${number} (seed ${seed}${settings.join("")}) failed: ${error}`);
  }
  if (failures.length > LISTED) console.error(`Error: ${failures.length} runs failed in all; the table names each.`);
  if (failures.length > 0) process.exitCode = failures.every(({ isBadInput }) => isBadInput) ? 2 : 1;
}

/** A run that failed is tried again next time. */
function keep(journal: Journal | undefined, run: number, outcome: Finished | Failure): void {
  if (!("error" in outcome)) journal?.add(run, outcome);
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
  const opening = { sweep: await fingerprintOf(scenario, plan, flags), shard: `${shard.index}/${shard.count}` };
  const outcomes: Outcomes = new Map(flags.merge?.flatMap((part) => [...finishedIn(part, opening.sweep)]));
  const toDo = (): Run[] => runs.filter(({ number }) => !outcomes.has(number));
  const journal = await openJournal(scenario, opening, toDo(), flags);
  for (const [number, outcome] of outcomes) if (!journal?.finished.has(number)) keep(journal, number, outcome);
  for (const [number, finished] of journal?.finished ?? []) outcomes.set(number, finished);
  if (outcomes.size > 0) console.error(`${outcomes.size} of ${runs.length} runs are done already.`);
  const isWhole = await workThrough({
    runs: toDo(),
    done: outcomes.size,
    jobs: flags.jobs ?? availableParallelism(),
    taskOf: (run) => {
      const [parameters, recording] = [{ ...set, ...run.values }, recordingOf(run, flags)];
      return { scenario: nameOrPath, seed: run.seed, parameters, plugin, duration, recording };
    },
    take({ number }, outcome) {
      outcomes.set(number, outcome);
      keep(journal, number, outcome);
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

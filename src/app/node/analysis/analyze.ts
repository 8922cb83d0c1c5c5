import { writeFile } from "node:fs/promises";
import { Report } from "../../../analysis/report/report.ts";
import { analyseRecording, type Result } from "../../../analysis/result.ts";
import { summaryOf } from "../../../analysis/summary.ts";
import { encounterTable, trialTable } from "../../../analysis/tables.ts";
import { InputError } from "../../../input/input-error.ts";
import type { AnalyzeFlags } from "../../cli/analyze.ts";
import { printWarnings } from "../../cli/arguments.ts";
import { onInterrupt } from "../../cli/signals.ts";
import { openRecording } from "../recording/open.ts";
import { csvOf } from "./csv.ts";
import { checkOutputs, findRecordings } from "./files.ts";
import { TrajectoryCsv, writeFcd } from "./trajectories.ts";

/** FCD holds one ride, so several are numbered in their order: `fcd-1.xml`, `fcd-2.xml`, … */
function fcdPaths(path: string | undefined, count: number): string[] {
  if (path === undefined) return [];
  const numbered = (index: number): string => path.replace(/(\.[^./\\]+)?(\.gz)?$/i, `-${index + 1}$&`);
  return count === 1 ? [path] : Array.from({ length: count }, (_, index) => numbered(index));
}

interface Destinations {
  report?: Report;
  trajectories?: TrajectoryCsv;
  fcd?: string;
}

async function analyseFile(path: string, { report, trajectories, fcd }: Destinations): Promise<Result> {
  const recording = await openRecording(path);
  const scenario = await recording.scenario();
  const trial = await analyseRecording(recording, path, scenario.network);
  await trajectories?.add(recording, path);
  if (fcd) await writeFcd(fcd, recording, scenario.network);
  report?.add(trial, scenario);
  if (recording.damaged) printWarnings([`${path}: is damaged within; the measures cover what could be read`]);
  else if (!recording.complete) printWarnings([`${path}: is incomplete; the measures cover what was recorded`]);
  return trial.result;
}

/** The `analyze` command. A recording that cannot be read is named, and the rest go on. */
export async function analyze(given: string[], flags: AnalyzeFlags): Promise<void> {
  const faults: string[] = [];
  const fault = (message: string): void => {
    faults.push(message);
    console.error(`Error: ${message}`);
    process.exitCode = 2;
  };
  const paths = await findRecordings(given, fault);
  const fcd = fcdPaths(flags.fcdOutput, paths.length);
  const outputs = [flags.csv, flags.encounters, flags.trajectories, flags.report, ...fcd];
  await checkOutputs(
    outputs.filter((path) => path !== undefined),
    paths,
  );

  const results: Result[] = [];
  const report = flags.report === undefined ? undefined : new Report();
  const trajectories = flags.trajectories === undefined ? undefined : new TrajectoryCsv(flags.trajectories);
  let isInterrupted = false;
  const forgetSignals = onInterrupt(() => (isInterrupted = true));
  try {
    for (const [index, path] of paths.entries()) {
      try {
        results.push(await analyseFile(path, { report, trajectories, fcd: fcd[index] }));
        if (!flags.json) console.log(`${index > 0 ? "\n" : ""}${summaryOf(results[results.length - 1])}`);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        fault(error.message);
      }
      if (isInterrupted && index + 1 < paths.length) {
        console.error(`Interrupted: the outputs cover ${index + 1} of ${paths.length} recordings.`);
        process.exitCode = 1;
        break;
      }
    }
  } finally {
    forgetSignals();
    await trajectories?.close();
  }
  if (flags.json) console.log(JSON.stringify(results));
  // A mistyped name must not empty the tables of an earlier run.
  if (results.length === 0) return;
  if (flags.csv !== undefined) await writeFile(flags.csv, csvOf(trialTable(results)));
  if (flags.encounters !== undefined) await writeFile(flags.encounters, csvOf(encounterTable(results)));
  if (flags.report !== undefined && report) await writeFile(flags.report, report.render(faults));
}

import { codebook } from "../../../analysis/codebook.ts";
import { FOUND_TABLE_NAMES, FOUND_TABLES, type FoundTableName } from "../../../analysis/found-tables.ts";
import { leftOutOf } from "../../../analysis/left-out.ts";
import type { Town } from "../../../analysis/report/map.ts";
import { Report } from "../../../analysis/report/report.ts";
import type { Result } from "../../../analysis/result.ts";
import { StreamTable } from "../../../analysis/stream-table.ts";
import { StreetFinder } from "../../../analysis/street-position.ts";
import { StudyCheck } from "../../../analysis/study-check.ts";
import { summaryOf, summaryOfUnrecorded } from "../../../analysis/summary.ts";
import { type Row, trialTable } from "../../../analysis/tables.ts";
import { EVENT_TITLES, TRAJECTORY_TITLES, trajectoryRows } from "../../../analysis/timed-tables.ts";
import type { FcdPersons } from "../../../links/sumo-outputs/queues.ts";
import { inOrder } from "../../node/batch/in-order.ts";
import { checkOutputs } from "../../node/files/checks.ts";
import { Draft } from "../../node/files/draft.ts";
import { isStream } from "../../node/files/identity.ts";
import { numbered } from "../../node/files/numbered.ts";
import { printWarnings } from "../../node/process/arguments.ts";
import { onInterrupt } from "../../node/process/signals.ts";
import { printResult } from "../../node/process/terminal.ts";
import { fileHolding, recordingAt } from "./archives.ts";
import { CsvFile, csvOf } from "./csv.ts";
import { describeFault, type Examined, examine, type Findings } from "./examine.ts";
import { writeFcd } from "./fcd.ts";
import { findRecordings } from "./files.ts";
import { jobsFor } from "./jobs.ts";
import { Journals, type Rows } from "./journals.ts";
import { streamsIn } from "./streams.ts";
import { Towns } from "./towns.ts";
import { utcClockOf } from "./utc-clock.ts";

/** FCD holds one ride, so several are numbered in their order: `fcd-1.xml`, `fcd-2.xml`, … */
function fcdPaths(path: string | undefined, count: number): string[] {
  if (path === undefined) return [];
  const keepsName = count === 1 || isStream(path);
  return Array.from({ length: count }, (_, index) => (keepsName ? path : numbered(path, index + 1)));
}

/** The recordings of one command, and all that is made of them. */
class Batch {
  readonly results: Result[] = [];
  readonly faults: string[] = [];
  private readonly warnings: string[] = [];
  private readonly check = new StudyCheck();
  private readonly report = new Report();
  private readonly drafts: Draft[] = [];
  private readonly trajectories: CsvFile | undefined;
  private readonly events: CsvFile | undefined;
  private readonly streams: CsvFile | undefined;

  constructor(
    private readonly flags: AnalyzeFlags,
    private readonly journals: Journals,
    private readonly streamTable: StreamTable,
    private readonly towns: Towns,
  ) {
    this.streams = this.csvFile(flags.streams, streamTable.titles);
    this.trajectories = this.csvFile(flags.trajectories, TRAJECTORY_TITLES);
    this.events = this.csvFile(flags.events, EVENT_TITLES);
  }

  /** Undefined if the recording cannot be read. Only a failure to write stops the rest. */
  async add(examined: Examined, fcdPath: string | undefined): Promise<Result | undefined> {
    const { path, mapWarning } = examined;
    if (mapWarning) this.warnings.push(mapWarning);
    if ("fault" in examined) return this.leaveOut(path, examined.fault);
    try {
      return await this.take(path, examined, fcdPath);
    } catch (error) {
      if (error instanceof Error && "syscall" in error) throw error;
      return this.leaveOut(path, describeFault(path, error));
    }
  }

  /** Trouble is told last, where it cannot scroll away. */
  async finish({ trials, unrecorded, unridden, events, warnings: ofJournals }: Rows): Promise<void> {
    const { flags, results, faults } = this;
    const warnings = [...this.warnings, ...this.check.warnings, ...ofJournals];
    printWarnings(warnings);
    for (const fault of faults) console.error(`Error: ${fault}`);
    if (trials.length > 0) await this.events?.add(events);
    if (trials.length > 0) await this.streams?.add([]);
    await this.streams?.close();
    await this.trajectories?.close();
    await this.events?.close();
    // A mistyped name must not empty the tables of an earlier run.
    if (trials.length === 0) return;
    const leftOut = [...faults, ...unrecorded.map(summaryOfUnrecorded)];
    if (flags.csv !== undefined) await this.draftOf(flags.csv).fill(csvOf(trialTable(trials)));
    for (const name of FOUND_TABLE_NAMES) {
      const path = flags[name];
      if (path !== undefined) await this.draftOf(path).fill(csvOf(FOUND_TABLES[name].of(results)));
    }
    if (flags.codebook !== undefined)
      await this.draftOf(flags.codebook).fill(
        csvOf(codebook(trials, results, this.journals.questions, this.streamTable)),
      );
    if (flags.report !== undefined)
      await this.draftOf(flags.report).fill(this.report.render(leftOut, warnings, leftOutOf(trials, unridden)));
    // All or none, so that new tables never lie beside old ones.
    for (const draft of this.drafts) draft.publish();
  }

  discardDrafts(): void {
    for (const draft of this.drafts) draft.discard();
  }

  private draftOf(output: string): Draft {
    const draft = new Draft(output);
    this.drafts.push(draft);
    return draft;
  }

  private csvFile(path: string | undefined, titles: Row): CsvFile | undefined {
    return path === undefined ? undefined : new CsvFile(this.draftOf(path), titles);
  }

  private leaveOut(path: string, fault: string): undefined {
    if (!this.journals.excuses(path)) this.faults.push(fault);
  }

  private async take(path: string, findings: Findings, fcdPath: string | undefined): Promise<Result> {
    const { trial, map, events, commonWarnings, warnings } = findings;
    await this.events?.add(events);
    if (this.trajectories || this.streams || fcdPath) await this.copySamples(path, map !== undefined, fcdPath);
    if (this.flags.report !== undefined) this.report.add(trial, map && (await this.townToDraw(path, map.fingerprint)));
    this.warnings.push(...new Set(commonWarnings.filter((warning) => !this.warnings.includes(warning))), ...warnings);
    this.check.add(trial.result, map?.digest);
    this.results.push(trial.result);
    return trial.result;
  }

  /** These tables are too long to come from another thread, so the recording is read again. */
  private async copySamples(path: string, hasMap: boolean, fcdPath: string | undefined): Promise<void> {
    const recording = await recordingAt(path);
    const town = hasMap ? (await this.towns.of(recording)).town : undefined;
    const [clock, streets] = [utcClockOf(recording), town && new StreetFinder(town.network, town.streets)];
    for await (const batch of this.trajectories ? recording.batches() : []) {
      await this.trajectories?.add(
        batch.flatMap((sample) => trajectoryRows(path, recording.header.lanes, sample, clock, streets)),
      );
    }
    for await (const block of this.streams ? recording.streamBlocks() : [])
      await this.streams?.add(this.streamTable.rows(path, block, (ms) => new Date(ms).toJSON()));
    if (fcdPath) await writeFcd(this.draftOf(fcdPath), recording, town?.network, this.flags.fcdPersons);
  }

  private async townToDraw(path: string, fingerprint: string): Promise<Town> {
    return this.report.townWith(fingerprint) ?? (await this.towns.of(await recordingAt(path))).town;
  }
}

/** The `analyze` command. A recording that cannot be read is named, and the rest go on. */
export async function analyze(given: string[], flags: AnalyzeFlags): Promise<void> {
  const faults: string[] = [];
  const onFault = (fault: string): number => faults.push(fault);
  const journals = new Journals();
  const everyPath = await findRecordings(given, onFault);
  const paths = await journals.read(given, everyPath, onFault);
  const listsChannels = flags.streams !== undefined || flags.codebook !== undefined;
  const towns = new Towns();
  const batch = new Batch(flags, journals, new StreamTable(listsChannels ? await streamsIn(paths) : []), towns);
  batch.faults.push(...faults);
  const fcd = fcdPaths(flags.fcdOutput, paths.length);
  const found = FOUND_TABLE_NAMES.map((name) => flags[name]);
  const named = [
    flags.csv,
    ...found,
    flags.events,
    flags.trajectories,
    flags.streams,
    flags.codebook,
    flags.report,
    ...fcd,
  ];
  const outputs = named.filter((path) => path !== undefined);
  await checkOutputs(outputs, everyPath.map(fileHolding));
  const isBrief = paths.length > 1 && outputs.length > 0;
  const wantsEvents = flags.events !== undefined;
  const examinations = inOrder({
    tasks: paths.map((path) => ({ path, attempt: journals.attemptOf(path), wantsEvents })),
    threads: Math.min(flags.jobs ?? (await jobsFor(paths)), paths.length),
    perform: (examination) => examine(examination, towns),
    worker: "./analyze-worker.js",
  });
  let [isInterrupted, done] = [false, 0];
  const forgetSignals = onInterrupt(() => (isInterrupted = true));
  try {
    for await (const examined of examinations) {
      const result = await batch.add(examined, fcd[done++]);
      if (result && !flags.json) printResult(`${summaryOf(result, isBrief)}\n`);
      if (isInterrupted) break;
    }
    if (done < paths.length) {
      console.error(`Interrupted: the outputs cover ${done} of ${paths.length} recordings.`);
      process.exitCode = 1;
    }
    const rows = journals.rowsWith(batch.results);
    if (flags.json) printResult(`${JSON.stringify(batch.results)}\n`);
    for (const line of rows.unrecorded.map(summaryOfUnrecorded)) {
      if (flags.json) console.error(line);
      else printResult(`${line}\n`);
    }
    await batch.finish(rows);
  } finally {
    batch.discardDrafts();
    forgetSignals();
  }
  if (batch.faults.length > 0) process.exitCode ??= 2;
}

export interface AnalyzeFlags extends Partial<Record<FoundTableName, string>> {
  json?: boolean;
  csv?: string;
  events?: string;
  trajectories?: string;
  streams?: string;
  fcdOutput?: string;
  fcdPersons: FcdPersons;
  codebook?: string;
  report?: string;
  jobs?: number;
}

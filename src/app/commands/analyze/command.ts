import { Command, Option } from "commander";
import { FOUND_TABLES } from "../../../analysis/found-tables.ts";
import { FCD_PERSONS } from "../../../links/sumo-outputs/queues.ts";
import { MAX_JOBS } from "../../node/batch/threads.ts";
import { numberIn } from "../../node/process/arguments.ts";
import type { AnalyzeFlags } from "./analyze.ts";

export function analyzeCommand(): Command {
  const command = new Command("analyze")
    .description("compute safety measures from recordings")
    .argument("<recording...>", "recordings, downloads of a bundled study, or folders that hold them")
    .option("--json", "print an array with an object for each recording")
    .option("--csv <file>", "write a CSV table with a row for each recording");
  for (const [name, { row }] of Object.entries(FOUND_TABLES))
    command.option(`--${name} <file>`, `write a CSV table with a row for each ${row}`);
  return command
    .option("--events <file>", "write a CSV table with a row for each event, with its time in UTC")
    .option("--trajectories <file>", "write a CSV table with a row for each road user and sample")
    .option("--streams <file>", "write a CSV table with a row for each sample that --lsl-in recorded")
    .option("--fcd-output <file>", "write the trajectories as SUMO's floating car data, numbered if there are several")
    .addOption(
      new Option("--fcd-persons <which>", "named leaves out random walkers").choices(FCD_PERSONS).default("named"),
    )
    .option("--codebook <file>", "write a CSV table with the unit and definition of every column")
    .option("--report <file>", "write an HTML page with maps, plots and a comparison by condition")
    .option("--jobs <n>", "recordings at a time (default: up to one for each core)", numberIn(1, MAX_JOBS, true))
    .action(async (paths: string[], flags: AnalyzeFlags) => {
      const { analyze } = await import("./analyze.ts");
      await analyze(paths, flags);
    });
}

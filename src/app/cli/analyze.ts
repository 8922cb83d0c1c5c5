import { Command, Option } from "commander";
import { FCD_PERSONS, type FcdPersons } from "../../sumo/outputs/queues.ts";

export interface AnalyzeFlags {
  json?: boolean;
  csv?: string;
  encounters?: string;
  events?: string;
  trajectories?: string;
  fcdOutput?: string;
  fcdPersons: FcdPersons;
  report?: string;
}

export function analyzeCommand(): Command {
  return new Command("analyze")
    .description("compute safety measures from recordings")
    .argument("<recording...>", "recordings, or folders that hold them")
    .option("--json", "print an array with an object for each recording")
    .option("--csv <file>", "write a CSV table with a row for each recording")
    .option("--encounters <file>", "write a CSV table with a row for each encounter")
    .option("--events <file>", "write a CSV table with a row for each event, with its time in UTC")
    .option("--trajectories <file>", "write a CSV table with a row for each road user and sample")
    .option("--fcd-output <file>", "write the trajectories as SUMO's floating car data, numbered if there are several")
    .addOption(
      new Option("--fcd-persons <which>", "named leaves out random walkers").choices(FCD_PERSONS).default("named"),
    )
    .option("--report <file>", "write an HTML page with maps, plots and a comparison by condition")
    .action(async (paths: string[], flags: AnalyzeFlags) => {
      const { analyze } = await import("../node/analysis/analyze.ts");
      await analyze(paths, flags);
    });
}

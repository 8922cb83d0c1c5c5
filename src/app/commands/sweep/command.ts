import { Command, Option } from "commander";
import { MAX_JOBS } from "../../node/batch/threads.ts";
import { numberIn, printWarnings, SCENARIO_HELP, scenarioOptions } from "../../node/process/arguments.ts";
import { decimalCommaWarnings, parseSeeds, parseShard, type Variation, withVariation } from "./plan.ts";
import type { SweepFlags } from "./sweep.ts";

function parseVariation(text: string, earlier?: Variation[]): Variation[] {
  const variations = withVariation(text, earlier);
  printWarnings(decimalCommaWarnings(text));
  return variations;
}

export function sweepCommand(): Command {
  const command = new Command("sweep")
    .description("ride many seeds and parameter values with the autopilot, in parallel")
    .argument("<scenario>", SCENARIO_HELP)
    .option("--seeds <list>", "such as 1..20 or 3,5,8 (default: the scenario's seed)", parseSeeds)
    .option("--vary <name=list>", "such as gap=0.5,1,2 or gap=0..2:0.25; may be repeated", parseVariation)
    .option("--duration <s>", "end each ride after this time (default: the scenario's end, or 600)", numberIn(0.01))
    .option("--output <file>", "write the CSV here and resume from FILE.journal (default: standard output)")
    .option("--overwrite", "start afresh, in place of earlier results")
    .option("--recordings <folder>", "keep each run's recording")
    .option("--jobs <n>", "runs at a time (default: one for each core)", numberIn(1, MAX_JOBS, true))
    .option("--shard <i/n>", "do only part I of N, counted from 1", parseShard)
    .addOption(
      new Option("--merge <csv...>", "take the runs of these shards, and ride any that are left").conflicts("shard"),
    )
    .action(async (scenario: string, flags: SweepFlags) => {
      const { sweep } = await import("./sweep.ts");
      await sweep(scenario, flags);
    });
  for (const option of scenarioOptions()) command.addOption(option.conflicts(option.name() === "seed" ? "seeds" : []));
  return command;
}

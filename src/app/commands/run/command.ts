import { Command } from "commander";
import { unknownName } from "../../../base/data/faults.ts";
import { InputError } from "../../../base/files/input-error.ts";
import type { RideChoice } from "../../../model/frames/messages.ts";
import type { RecordingFlags } from "../../node/features/recording/feature.ts";
import { withLsl } from "../../node/lsl/link.ts";
import { featureOptions } from "../../node/open-ride.ts";
import { numberIn, SCENARIO_HELP, scenarioOptions } from "../../node/process/arguments.ts";
import { calibrationOption } from "../../node/process/calibration-option.ts";
import { serveOptions } from "../../node/process/serve-options.ts";
import { vceOptions } from "../../node/process/vce-options.ts";
import { DEFAULT_SCENARIO } from "../../ride/bundled.ts";
import { type RunFlags, riderChoice } from "./flags.ts";
import { runNodeHost } from "./node-host.ts";

function choiceOf(argument: string | undefined, flags: RunFlags): Partial<RideChoice> {
  if (argument !== undefined && flags.scenario !== undefined) {
    throw new InputError(`two scenarios were given: "${argument}" and --scenario "${flags.scenario}"`);
  }
  const choice = {
    scenario: argument ?? flags.scenario,
    seed: flags.seed ?? flags.scenarioSeed,
    warmUp: flags.warmUp,
    ...riderChoice(flags),
  };
  return Object.fromEntries(Object.entries(choice).filter(([, value]) => value !== undefined));
}

/** This is the default command, so a misspelt one ends up here as a scenario. */
function refuseExcess({ args, parent }: Command): void {
  if (args.length < 2) return;
  if (parent?.args[0] === "run") throw new InputError(`run takes one scenario, not ${args.length}`);
  throw new InputError(unknownName("command", args[0], parent?.commands.map((command) => command.name()) ?? []));
}

/** Whether the command leads to the default ride's menu and no more: it names nothing that could be refused, or that listens. */
function asksOnlyForPage(command: Command, { scenario = DEFAULT_SCENARIO }: Partial<RideChoice>): boolean {
  const ofPage = serveOptions().map((option) => option.attributeName());
  const given = Object.keys(command.opts()).filter((name) => command.getOptionValueSource(name) !== "default");
  return scenario === DEFAULT_SCENARIO && given.every((name) => ofPage.includes(name));
}

export function runCommand(): Command {
  const command = new Command("run")
    .description("run in real time and open the game")
    .argument("[scenario]", `${SCENARIO_HELP} (default: ${DEFAULT_SCENARIO})`)
    .option("--headless", "no page and no menu: start at once")
    .option("--duration <s>", "end after this much simulated time", numberIn(0.01))
    .option("--autopilot", "ride the route without a person")
    .option("--watch", "load the scenario again whenever one of its files is saved")
    .option("--ego-name <name>", "the rider's id in outputs and at the EVI")
    .addOption(calibrationOption())
    .allowExcessArguments()
    .action((argument: string | undefined, flags: RunFlags & RecordingFlags) => {
      refuseExcess(command);
      if (flags.lslIn && flags.record === undefined)
        console.error("Warning: without --record, the samples of --lsl-in are not kept");
      const choice = choiceOf(argument, flags);
      return withLsl(flags, (lsl) => runNodeHost(choice, flags, lsl, asksOnlyForPage(command, choice)));
    });
  for (const option of [...scenarioOptions(), ...serveOptions(), ...featureOptions("run"), ...vceOptions()]) {
    command.addOption(option);
  }
  return command;
}

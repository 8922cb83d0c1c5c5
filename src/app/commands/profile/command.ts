import { Command, Option } from "commander";
import { numberIn, parseMoment, SCENARIO_HELP, scenarioOptions } from "../../node/process/arguments.ts";
import type { ProfileFlags } from "./profile.ts";

export function profileCommand(): Command {
  const command = new Command("profile")
    .description("time each system")
    .argument("<scenario>", SCENARIO_HELP)
    .option("--end <s>", "stop at this time (default: with the ride, or 120 s after the begin)", parseMoment)
    .option("--system <name>", "measure one system on a warmed-up world, with its allocation")
    .addOption(new Option("--no-rider", "traffic alone, without the autopilot and frames").conflicts("render"))
    .option("--render", "measure the render loop in a browser, with draw calls and triangles")
    .addOption(
      new Option("--frames <n>", "frames of the render loop to measure")
        .argParser(numberIn(1, 100_000, true))
        .default(200)
        .implies({ render: true }),
    )
    .option("--cpuprofile <file>", "with --system, write a profile for DevTools")
    .addOption(new Option("--trace <file>", "write every call, for Perfetto").conflicts("system"))
    .option("--compare <file>", "show the change from an earlier output of --json")
    .option("--json", "print JSON")
    .action(async (nameOrPath: string, flags: ProfileFlags) => {
      const { profile } = await import("./profile.ts");
      await profile(nameOrPath, flags);
    });
  for (const option of scenarioOptions()) command.addOption(option);
  return command;
}

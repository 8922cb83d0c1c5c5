import { Command } from "commander";
import { InputError } from "../../input/input-error.ts";
import { checkOutputs } from "../node/outputs/checks.ts";
import { writeWhole } from "../node/outputs/draft.ts";
import { bundledPage } from "../node/page.ts";
import { loadForCommand, SCENARIO_HELP, type ScenarioFlags, scenarioOptions } from "./arguments.ts";

async function bundle(nameOrPath: string, flags: ScenarioFlags & { output: string }): Promise<void> {
  const { output } = flags;
  // A browser opens nothing else as a page, and a slip of the hand cannot replace a scenario this way.
  if (!/\.html?$/i.test(output)) throw new InputError("the output's name must end in .html", { file: output });
  const scenario = await loadForCommand(nameOrPath, flags);
  const { evi, bicyclePort } = scenario.links;
  if (evi || bicyclePort) console.error("Warning: A page has no sockets, so the scenario's links stay closed");
  const page = await bundledPage(scenario);
  await checkOutputs([output], scenario.origin.paths);
  await writeWhole(output, page);
  console.log(`Wrote ${output} (${(Buffer.byteLength(page) / 1e6).toFixed(1)} MB). It opens in a browser, offline.`);
}

export function bundleCommand(): Command {
  const command = new Command("bundle")
    .description("write one HTML file that holds the game and a scenario")
    .argument("<scenario>", SCENARIO_HELP)
    .option("-o, --output <file>", "the file to write", "game.html")
    .action(bundle);
  // A page cannot carry a plugin.
  for (const option of scenarioOptions()) if (option.name() !== "plugin") command.addOption(option);
  return command;
}

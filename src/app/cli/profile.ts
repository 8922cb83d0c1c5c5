import { Command, Option } from "commander";
import { normalize } from "pathe";
import { networkImport } from "../../../systems/network-import.ts";
import { fixedStep } from "../../../systems/schedule.ts";
import { InputError } from "../../input/input-error.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { locateScenario } from "../node/disk-files.ts";
import { checkOutputs } from "../node/outputs/checks.ts";
import { loadPlugins } from "../node/plugin-files.ts";
import { measureAll, type Profile, type Workload } from "../node/profile/measure.ts";
import { measureOne } from "../node/profile/one-system.ts";
import { measureRendering } from "../node/profile/render.ts";
import { profileTable, readEarlierMeans } from "../node/profile/table.ts";
import { TraceFile } from "../node/profile/trace.ts";
import { numberIn, printWarnings, SCENARIO_HELP, type ScenarioFlags, scenarioOptions } from "./arguments.ts";

interface ProfileFlags extends ScenarioFlags {
  end?: number;
  system?: string;
  rider: boolean;
  render?: boolean;
  frames: number;
  cpuprofile?: string;
  trace?: string;
  compare?: string;
  json?: boolean;
}

/** Seconds of simulation that are measured, or that pass before the picture is. */
const DEFAULT_SPAN = { steps: 120, render: 10 };

async function workloadOf(nameOrPath: string, flags: ProfileFlags): Promise<Workload> {
  const plugins = await loadPlugins(flags.plugin);
  let isFirstLoad = true;
  return {
    async load() {
      const scenario = await networkImport.run({
        ...locateScenario(nameOrPath),
        seed: flags.seed,
        parameters: flags.set,
        pluginTypes: plugins.types,
      });
      if (isFirstLoad) {
        printWarnings(scenario.warnings);
        await checkOutputs(
          [flags.trace, flags.cpuprofile].filter((path) => path !== undefined),
          scenario.origin.paths,
        );
      }
      isFirstLoad = false;
      return scenario;
    },
    settings: { rider: flags.rider, autopilot: flags.rider, viewed: flags.rider },
    schedule: plugins.extend(fixedStep),
    plugins,
    endOf({ begin, end }: Scenario) {
      if (flags.end !== undefined && flags.end <= begin) {
        throw new InputError(`the end, ${flags.end} s, is not after the begin, ${begin} s`);
      }
      return flags.end ?? Math.min(begin + DEFAULT_SPAN[flags.render ? "render" : "steps"], end ?? Infinity);
    },
  };
}

function requireSystem(name: string, systems: readonly { name: string }[]): void {
  const names = systems.map((system) => system.name);
  if (!names.includes(name)) throw new InputError(`there is no system "${name}". There are: ${names.join(", ")}`);
}

async function measure(workload: Workload, flags: ProfileFlags): Promise<Profile> {
  const { system } = flags;
  if (flags.render) {
    const profile = await measureRendering(workload, flags.frames);
    if (system === undefined) return profile;
    requireSystem(system, profile.systems);
    return { ...profile, systems: profile.systems.filter(({ name }) => name === system) };
  }
  if (system !== undefined) {
    requireSystem(system, [networkImport, ...workload.schedule]);
    return measureOne(workload, system, flags.cpuprofile);
  }
  if (flags.cpuprofile) throw new InputError("--cpuprofile needs --system");
  const trace = flags.trace === undefined ? undefined : new TraceFile(flags.trace, "fixed step");
  return measureAll(workload, trace?.record).finally(() => trace?.close());
}

export function profileCommand(): Command {
  const command = new Command("profile")
    .description("time each system")
    .argument("<scenario>", SCENARIO_HELP)
    .option("--end <s>", `stop at this time (default: ${DEFAULT_SPAN.steps} s after the begin)`, numberIn(0))
    .option("--system <name>", "measure one system on a warmed-up world, with its allocation")
    .option("--no-rider", "traffic alone, without the autopilot and frames")
    .option("--render", "measure the render loop in a browser, with draw calls and triangles")
    .option("--frames <n>", "frames to measure with --render", numberIn(1, 1e6, true), 200)
    .addOption(new Option("--cpuprofile <file>", "with --system, write a profile for DevTools").conflicts("render"))
    .addOption(new Option("--trace <file>", "write every call, for Perfetto").conflicts(["system", "render"]))
    .option("--compare <file>", "show the change from an earlier output of --json")
    .option("--json", "print JSON")
    .action(async (nameOrPath: string, flags: ProfileFlags) => {
      const earlier = flags.compare === undefined ? undefined : await readEarlierMeans(normalize(flags.compare));
      const profile = await measure(await workloadOf(nameOrPath, flags), flags);
      const systems = profile.systems.map((system) => ({ ...system, earlierMeanMs: earlier?.get(system.name) }));
      console.log(flags.json ? JSON.stringify({ ...profile, systems }) : profileTable(profile, earlier));
    });
  for (const option of scenarioOptions()) command.addOption(option);
  return command;
}

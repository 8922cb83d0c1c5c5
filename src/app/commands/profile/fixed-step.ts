import { Session } from "node:inspector/promises";
import { networkImport } from "../../../../systems/network-import.ts";
import { Profiler } from "../../../base/ecs/profiler.ts";
import type { Stopwatch } from "../../../base/ecs/runner.ts";
import { nodeClock } from "../../node/process/node-clock.ts";
import type { Simulation } from "../../ride/simulation.ts";
import type { Profile } from "./results.ts";
import { type Inspector, markSystem, sample } from "./sampling.ts";
import { startWorkload, stepUntil, type Workload } from "./workload.ts";

/** Times the start-up and every system of the fixed step. `also` hears of each call too. */
export async function measureAll(workload: Workload, also?: Stopwatch["record"]): Promise<Profile> {
  const profiler = new Profiler(nodeClock.nowMs);
  const record: Stopwatch["record"] = (name, startMs, endMs) => {
    profiler.record(name, startMs, endMs);
    also?.(name, startMs, endMs);
  };
  // What systems work out from the network as they start, such as conflicts, is part of importing it.
  const startMs = profiler.now();
  const scenario = await workload.load();
  const simulation = startWorkload(workload, scenario);
  record(networkImport.name, startMs, profiler.now());
  simulation.stopwatch = { now: profiler.now, record };
  await stepUntil(workload, simulation, workload.endOf(scenario));
  const startUp = { name: networkImport.name, entities: () => scenario.network.lanes.length };
  const systems = profiler.report([startUp, ...workload.schedule], simulation.world);
  simulation.finish();
  return { systems };
}

async function withInspector<Result>(use: (post: Inspector) => Promise<Result>): Promise<Result> {
  const session = new Session();
  session.connect();
  return use((method, parameters) => session.post(method, parameters)).finally(() => session.disconnect());
}

async function measureImport(workload: Workload, cpuProfilePath: string | undefined): Promise<Profile> {
  const importOnly = (): Promise<Profile> => measureAll({ ...workload, endOf: ({ begin }) => begin });
  const [timing] = (await importOnly()).systems;
  const allocatedBytesPerCall = await withInspector((post) => sample(post, importOnly, "all", cpuProfilePath));
  return { systems: [{ ...timing, allocatedBytesPerCall }] };
}

/** Warms a world up for the first half of the run, and returns what steps it through the second. */
async function warmUp(workload: Workload): Promise<{ simulation: Simulation; rest: () => Promise<void> }> {
  const scenario = await workload.load();
  const simulation = startWorkload(workload, scenario);
  const end = workload.endOf(scenario);
  await stepUntil(workload, simulation, (scenario.begin + end) / 2);
  return { simulation, rest: () => stepUntil(workload, simulation, end) };
}

/** Sampling slows a system, so it has a run of its own. */
async function bytesPerCall(workload: Workload, name: string, cpuProfilePath: string | undefined): Promise<number> {
  const schedule = workload.schedule.map((system) => ({ ...system }));
  const marked = markSystem(schedule[schedule.findIndex((system) => system.name === name)]);
  const { simulation, rest } = await warmUp({ ...workload, schedule });
  marked.calls = 0;
  const bytes = await withInspector((post) => sample(post, rest, "marked", cpuProfilePath));
  simulation.finish();
  return Math.round(bytes / (marked.calls || 1));
}

/** Times one system on a warmed-up world, and samples what it allocates. */
export async function measureOne(workload: Workload, name: string, cpuProfilePath?: string): Promise<Profile> {
  if (name === networkImport.name) return measureImport(workload, cpuProfilePath);
  const profiler = new Profiler(nodeClock.nowMs);
  const { simulation, rest } = await warmUp(workload);
  const { world } = simulation;
  simulation.stopwatch = profiler;
  await rest();
  const [timing] = profiler.report(workload.schedule, world).filter((each) => each.name === name);
  simulation.finish();
  // Only now is it known where the middle of the ride lies.
  if (workload.endsWithRide && world.ended) {
    return measureOne({ ...workload, endsWithRide: false, endOf: () => world.time }, name, cpuProfilePath);
  }
  if (workload.interruption.aborted) return { systems: [timing] };
  return { systems: [{ ...timing, allocatedBytesPerCall: await bytesPerCall(workload, name, cpuProfilePath) }] };
}

import { networkImport } from "../../../../systems/network-import.ts";
import { Profiler, type SystemTiming } from "../../../ecs/profiler.ts";
import type { Stopwatch } from "../../../ecs/runner.ts";
import type { Plugins } from "../../../robots/plugins.ts";
import type { Scenario } from "../../../scenario/scenario.ts";
import { toTicks } from "../../../simulation/time.ts";
import type { Settings, SimulationSystem } from "../../../simulation/world.ts";
import { Simulation } from "../../simulation.ts";
import { nodeClock } from "../node-clock.ts";

/** What `profile --json` prints. */
export interface Profile {
  systems: (SystemTiming & { allocatedBytesPerCall?: number })[];
  drawCalls?: number;
  triangles?: number;
}

export interface Workload {
  load(): Promise<Scenario>;
  settings: Partial<Settings>;
  schedule: readonly SimulationSystem[];
  plugins: Plugins;
  /** Seconds of simulation time at which it stops. */
  endOf(scenario: Scenario): number;
}

export function startWorkload({ settings, schedule, plugins }: Workload, scenario: Scenario): Simulation {
  const simulation = new Simulation(scenario, settings, schedule);
  plugins.install(simulation.world);
  return simulation.start();
}

export function stepUntil(simulation: Simulation, time: number): void {
  const { world } = simulation;
  const lastTick = toTicks(time - world.scenario.begin) - 1;
  while (world.tick < lastTick) simulation.step();
}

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
  stepUntil(simulation, workload.endOf(scenario));
  const startUp = { name: networkImport.name, entities: () => scenario.network.lanes.length };
  const systems = profiler.report([startUp, ...workload.schedule], simulation.world);
  simulation.finish();
  return { systems };
}

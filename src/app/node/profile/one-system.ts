import { writeFile } from "node:fs/promises";
import type { HeapProfiler, Profiler as V8Profiler } from "node:inspector";
import { Session } from "node:inspector/promises";
import { networkImport } from "../../../../systems/network-import.ts";
import { Profiler } from "../../../ecs/profiler.ts";
import type { SimulationSystem } from "../../../simulation/world.ts";
import type { Simulation } from "../../simulation.ts";
import { nodeClock } from "../node-clock.ts";
import { measureAll, type Profile, startWorkload, stepUntil, type Workload } from "./measure.ts";

const ALLOCATION_SAMPLE_BYTES = 2048;
const CPU_SAMPLE_MICROSECONDS = 100;
/** The name of the stack frame under which the measured system runs. */
const MARK = "systemUnderProfile";

/** Warms a world up for the first half of the run, and returns what steps it through the second. */
async function warmUp(workload: Workload, name: string): Promise<{ simulation: Simulation; rest: () => void }> {
  const marked = (system: SimulationSystem): SimulationSystem => ({
    ...system,
    run: function systemUnderProfile(world, dt): void {
      system.run(world, dt);
    },
  });
  const scenario = await workload.load();
  const schedule = workload.schedule.map((system) => (system.name === name ? marked(system) : system));
  const simulation = startWorkload({ ...workload, schedule }, scenario);
  const end = workload.endOf(scenario);
  stepUntil(simulation, (scenario.begin + end) / 2);
  return { simulation, rest: () => stepUntil(simulation, end) };
}

function bytesUnderMark(node: HeapProfiler.SamplingHeapProfileNode, inside: boolean): number {
  const counts = inside || node.callFrame.functionName === MARK;
  return node.children.reduce((sum, child) => sum + bytesUnderMark(child, counts), counts ? node.selfSize : 0);
}

/** Leaves out the time in other systems, as if the measured one had run without a break. */
function samplesUnderMark(profile: V8Profiler.Profile): V8Profiler.Profile {
  const nodes = new Map(profile.nodes.map((node) => [node.id, node]));
  const inside = new Set(profile.nodes.filter(({ callFrame }) => callFrame.functionName === MARK).map(({ id }) => id));
  for (const id of inside) for (const child of nodes.get(id)?.children ?? []) inside.add(child);
  const { samples = [], timeDeltas = [] } = profile;
  const keptDeltas = timeDeltas.filter((_, at) => inside.has(samples[at]));
  return {
    ...profile,
    nodes: profile.nodes.map((node) => (inside.has(node.id) ? node : { ...node, hitCount: 0 })),
    samples: samples.filter((id) => inside.has(id)),
    timeDeltas: keptDeltas,
    endTime: keptDeltas.reduce((time, delta) => time + delta, profile.startTime),
  };
}

/** The bytes that `work` allocates: all of them, or only those under the mark. */
async function sample(work: () => unknown, whole: boolean, cpuProfilePath: string | undefined): Promise<number> {
  const inspector = new Session();
  inspector.connect();
  await inspector.post("HeapProfiler.startSampling", {
    samplingInterval: ALLOCATION_SAMPLE_BYTES,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  } as HeapProfiler.StartSamplingParameterType);
  if (cpuProfilePath) {
    await inspector.post("Profiler.enable");
    await inspector.post("Profiler.setSamplingInterval", { interval: CPU_SAMPLE_MICROSECONDS });
    await inspector.post("Profiler.start");
  }
  await work();
  const heap = await inspector.post("HeapProfiler.stopSampling");
  if (cpuProfilePath) {
    const { profile } = await inspector.post("Profiler.stop");
    await writeFile(cpuProfilePath, JSON.stringify(whole ? profile : samplesUnderMark(profile)));
  }
  inspector.disconnect();
  return bytesUnderMark(heap.profile.head, whole);
}

async function measureImport(workload: Workload, cpuProfilePath: string | undefined): Promise<Profile> {
  const importOnly = (): Promise<Profile> => measureAll({ ...workload, endOf: ({ begin }) => begin });
  const [timing] = (await importOnly()).systems;
  return { systems: [{ ...timing, allocatedBytesPerCall: await sample(importOnly, true, cpuProfilePath) }] };
}

/** Times one system on a warmed-up world. Sampling slows it, so its allocation comes from the same run made again. */
export async function measureOne(workload: Workload, name: string, cpuProfilePath?: string): Promise<Profile> {
  if (name === networkImport.name) return measureImport(workload, cpuProfilePath);
  const profiler = new Profiler(nodeClock.nowMs);
  const timed = await warmUp(workload, name);
  timed.simulation.stopwatch = profiler;
  timed.rest();
  const [timing] = profiler.report(workload.schedule, timed.simulation.world).filter((each) => each.name === name);
  timed.simulation.finish();

  const sampled = await warmUp(workload, name);
  const bytes = await sample(sampled.rest, false, cpuProfilePath);
  sampled.simulation.finish();
  return { systems: [{ ...timing, allocatedBytesPerCall: Math.round(bytes / (timing.calls || 1)) }] };
}

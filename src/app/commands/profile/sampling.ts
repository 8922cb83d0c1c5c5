import type { HeapProfiler, Profiler } from "node:inspector";
import type { System } from "../../../base/ecs/system.ts";
import { writeWhole } from "../../node/files/draft.ts";

const ALLOCATION_SAMPLE_BYTES = 2048;
const CPU_SAMPLE_MICROSECONDS = 100;
/** The name of the stack frame under which the measured system runs. */
const MARK = "systemUnderProfile";

/** Sends a command of the DevTools protocol, to Node's own inspector or to a page's. */
export type Inspector = (method: string, parameters?: object) => Promise<unknown>;

/**
 * Makes a system run under the mark, and counts its calls. The mark is a method, since the build drops the names of
 * function expressions. This is also sent to a page, so it uses nothing from outside itself.
 */
export function markSystem<World>(system: System<World>): { calls: number } {
  const { run } = system;
  const marked = {
    calls: 0,
    systemUnderProfile(world: World, dt: number): void {
      marked.calls++;
      run(world, dt);
    },
  };
  Object.assign(system, { run: marked.systemUnderProfile });
  return marked;
}

function bytesUnderMark(node: HeapProfiler.SamplingHeapProfileNode, inside: boolean): number {
  const counts = inside || node.callFrame.functionName === MARK;
  return node.children.reduce((sum, child) => sum + bytesUnderMark(child, counts), counts ? node.selfSize : 0);
}

/** Leaves out the time in other systems, as if the measured one had run without a break. */
function samplesUnderMark(profile: Profiler.Profile): Profiler.Profile {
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

/** The bytes that `work` allocates: all of them, or only those of the marked system. It can write a `.cpuprofile` too. */
export async function sample(
  post: Inspector,
  work: () => Promise<unknown>,
  scope: "all" | "marked",
  cpuProfilePath: string | undefined,
): Promise<number> {
  await post("HeapProfiler.startSampling", {
    samplingInterval: ALLOCATION_SAMPLE_BYTES,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  if (cpuProfilePath) {
    await post("Profiler.enable");
    await post("Profiler.setSamplingInterval", { interval: CPU_SAMPLE_MICROSECONDS });
    await post("Profiler.start");
  }
  await work();
  const heap = (await post("HeapProfiler.stopSampling")) as HeapProfiler.StopSamplingReturnType;
  if (cpuProfilePath) {
    const { profile } = (await post("Profiler.stop")) as Profiler.StopReturnType;
    await writeWhole(cpuProfilePath, JSON.stringify(scope === "all" ? profile : samplesUnderMark(profile)));
  }
  return bytesUnderMark(heap.profile.head, scope === "all");
}

import type { Stopwatch } from "./runner.ts";

export interface SystemTiming {
  name: string;
  calls: number;
  meanMs: number;
  p99Ms: number;
  /** Of the time in all systems of its loop, 0 to 1. */
  share: number;
  entities: number;
}

// Durations are counted in buckets that grow by 2 %, from 10 ns to over an hour, so that memory stays flat.
const SHORTEST_MS = 1e-5;
const BUCKET_GROWTH = Math.log(1.02);
const BUCKETS = 1400;

/** How long something took, over any number of times. */
export class Durations {
  calls = 0;
  totalMs = 0;
  longestMs = 0;
  private readonly buckets = new Uint32Array(BUCKETS);

  add(ms: number): void {
    this.calls++;
    this.totalMs += ms;
    this.longestMs = Math.max(this.longestMs, ms);
    const bucket = Math.ceil(Math.log(Math.max(ms, SHORTEST_MS) / SHORTEST_MS) / BUCKET_GROWTH);
    this.buckets[Math.min(bucket, BUCKETS - 1)]++;
  }

  /** The time that this share of the calls kept within, at most 2 % too high. */
  quantileMs(share: number): number {
    let counted = 0;
    const bucket = this.buckets.findIndex((count) => {
      counted += count;
      return counted >= share * this.calls;
    });
    return Math.min(SHORTEST_MS * Math.exp(bucket * BUCKET_GROWTH), this.longestMs);
  }
}

/** A stopwatch that sums up each system. */
export class Profiler implements Stopwatch {
  private readonly durations = new Map<string, Durations>();

  constructor(readonly now: () => number) {}

  record(name: string, startMs: number, endMs: number): void {
    this.durationsOf(name).add(endMs - startMs);
  }

  clear(): void {
    this.durations.clear();
  }

  /** In the order given, with systems that never ran. */
  report<World>(
    systems: readonly { name: string; entities?: (world: World) => number }[],
    world: World,
  ): SystemTiming[] {
    const allMs = systems.reduce((sum, { name }) => sum + this.durationsOf(name).totalMs, 0);
    return systems.map(({ name, entities }) => {
      const durations = this.durationsOf(name);
      const { calls, totalMs } = durations;
      return {
        name,
        calls,
        meanMs: totalMs / (calls || 1),
        p99Ms: durations.quantileMs(0.99),
        share: totalMs / (allMs || 1),
        entities: calls > 0 ? (entities?.(world) ?? 0) : 0,
      };
    });
  }

  private durationsOf(name: string): Durations {
    let durations = this.durations.get(name);
    if (!durations) {
      durations = new Durations();
      this.durations.set(name, durations);
    }
    return durations;
  }
}

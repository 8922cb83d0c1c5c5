/** The period of a system that has no work in this world. It is still listed and profiled. */
export const IDLE = 0;

export interface SystemOptions<World> {
  /** Runs on every n-th turn of its loop, or never if `IDLE`. Asked once, after every `start`. Default 1. */
  period?: (world: World) => number;
  /**
   * Runs this many turns into its period, as far as that is long enough. Default 0. The first run has no delay: it is the
   * slowest, and a host waits for the first turn anyway.
   */
  delay?: number;
  /** Runs once before the first turn, in schedule order. */
  start?: (world: World) => void;
  /** Runs once after the last turn, in reverse order, if `start` was reached. */
  finish?: (world: World) => void;
  /** How many entities it works on, for the profiler. */
  entities?: (world: World) => number;
}

export interface System<World> extends SystemOptions<World> {
  readonly name: string;
  /** `dt` is the time since its previous run, in seconds. */
  readonly run: (world: World, dt: number) => void;
}

export type SystemDefiner<World> = (
  name: string,
  run: System<World>["run"],
  options?: SystemOptions<World>,
) => System<World>;

/** Makes the `defineSystem` of one kind of world, so that each system's callbacks are typed without annotations. */
export function systemDefiner<World>(): SystemDefiner<World> {
  return (name, run, options) => ({ name, run, ...options });
}

import { createRequire } from "node:module";
import type { Piscina } from "piscina";

/** The most that `--jobs` takes. */
export const MAX_JOBS = 1024;

/** Starts threads that run the default export of the built file `worker`, each on so many tasks at once. */
export function threadPool<Task, Done>(worker: string, threads: number, atOnce = 1): Piscina<Task, Done> {
  // Piscina starts threads from files of its own, so it stays out of the bundle.
  const piscina: typeof import("piscina") = createRequire(import.meta.url)("piscina");
  return new piscina.Piscina({
    filename: new URL("thread-entry.cjs", import.meta.url).href,
    workerData: new URL(worker, import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: atOnce,
  });
}

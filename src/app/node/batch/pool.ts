import { SingleBar } from "cli-progress";
import { messageOf } from "../../../base/files/input-error.ts";
import { onInterrupt } from "../process/signals.ts";
import type { Failure, Task } from "./task.ts";
import { threadPool } from "./threads.ts";

/** How often progress is printed where it goes to a log. */
const LOG_MS = 30_000;

export interface Work<Run, Finished> {
  /** The built file whose default export rides a task. */
  worker: string;
  runs: Run[];
  /** How many were done before. */
  done: number;
  jobs: number;
  taskOf(run: Run): Task;
  take(run: Run, outcome: Finished | Failure): void;
}

/** Rides the runs on worker threads, showing progress. False if a signal cut it short. */
export async function workThrough<Run, Finished>({
  worker,
  runs,
  done,
  jobs,
  taskOf,
  take,
}: Work<Run, Finished>): Promise<boolean> {
  if (runs.length === 0) return true;
  const threads = Math.min(jobs, runs.length);
  const pool = threadPool<Task, Finished | Failure>(worker, threads);
  // A worker that dies with no task, as at its start, is not replaced.
  const broken = new Promise((_, reject) => pool.on("error", reject));
  const format = "{bar} {value}/{total} runs, {duration_formatted} so far, {eta_formatted} left";
  const bar = new SingleBar({
    format,
    noTTYOutput: true,
    notTTYSchedule: LOG_MS,
    linewrap: true,
    etaBuffer: 10 * threads,
  });
  let isInterrupted = false;
  const forgetSignals = onInterrupt(() => {
    isInterrupted = true;
    void pool.destroy();
  });
  // One iterator is shared, so that a million runs are never a million promises.
  const waiting = runs.values();
  const feed = async (): Promise<void> => {
    for (const run of waiting) {
      const outcome = await pool.run(taskOf(run)).catch((error) => ({ error: messageOf(error), isBadInput: false }));
      if (isInterrupted) return;
      take(run, outcome);
      bar.increment();
    }
  };
  bar.start(done + runs.length, done);
  try {
    await Promise.race([Promise.all(Array.from({ length: threads }, feed)), broken]);
    return !isInterrupted;
  } finally {
    isInterrupted = true;
    bar.stop();
    forgetSignals();
    await pool.destroy();
  }
}

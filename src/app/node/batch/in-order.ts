import { setImmediate } from "node:timers/promises";
import { threadPool } from "./threads.ts";

/** For each thread, how many tasks may be begun beyond the one that is waited for. It bounds the results in memory. */
const LEAD = 8;

export interface SharedWork<Task, Done> {
  tasks: readonly Task[];
  /** With this one. */
  threads: number;
  /** Does a task on this thread. */
  perform(task: Task): Promise<Done>;
  /** The built file whose default export does the same. */
  worker: string;
}

/**
 * Gives the tasks' results in their order, from several threads. This thread, whose code is loaded and warm, works too
 * whenever it would wait, and takes over a task that a worker fails at.
 */
export async function* inOrder<Task, Done>(work: SharedWork<Task, Done>): AsyncGenerator<Done> {
  const { tasks, threads, perform, worker } = work;
  // A worker holds its next task already, as this thread is often too busy to hand it one.
  const atOnce = tasks.length >= LEAD * threads ? 2 : 1;
  const pool = threads > 1 ? threadPool<Task, Done>(worker, threads - 1, atOnce) : undefined;
  const finished = new Map<number, Done | undefined>();
  let [wanted, begun, room] = [0, 0, (threads - 1) * atOnce];
  let onFinished = (): void => {};
  const mayBegin = (): boolean => begun < Math.min(tasks.length, wanted + LEAD * threads);
  let isAlone = false;
  // A worker that dies with no task, as at its start, is not replaced. Ending the pool hands back the tasks that wait.
  pool?.on("error", () => {
    isAlone = true;
    void pool.destroy();
  });
  const feed = (): void => {
    for (; pool && !isAlone && room > 0 && mayBegin(); room--) {
      const index = begun++;
      const settle = (done: Done | undefined): void => {
        finished.set(index, done);
        room++;
        feed();
        onFinished();
      };
      pool.run(tasks[index]).then(settle, () => settle(undefined));
    }
  };
  try {
    for (; wanted < tasks.length; wanted++) {
      while (!finished.has(wanted)) {
        const index = mayBegin() ? begun++ : undefined;
        feed();
        if (index === undefined) await new Promise<void>((resolve) => (onFinished = resolve));
        else finished.set(index, await perform(tasks[index]));
        // Workers and signals get their turn.
        await setImmediate();
      }
      feed();
      yield finished.get(wanted) ?? (await perform(tasks[wanted]));
      finished.delete(wanted);
    }
  } finally {
    begun = tasks.length;
    await pool?.destroy();
  }
}

import { stat } from "node:fs/promises";
import { availableParallelism } from "node:os";

/** What a recording costs beyond its bytes, as so many of them. */
const BYTES_PER_RECORDING = 100_000;
/**
 * The work that repays a thread for loading and compiling its code. V8 compiles on threads of its own, so it takes more
 * where no core is left for those.
 */
const BYTES_PER_THREAD = { withSpareCore: 3_000_000, without: 10_000_000 };

/** As many threads as these recordings repay. One within a download counts as short. */
export async function jobsFor(paths: readonly string[]): Promise<number> {
  const cores = availableParallelism();
  let bytes = paths.length * BYTES_PER_RECORDING;
  for (const path of paths) {
    if (bytes < cores * BYTES_PER_THREAD.without) bytes += (await stat(path).catch(() => undefined))?.size ?? 0;
  }
  const withSpareCores = Math.min(cores / 2, bytes / BYTES_PER_THREAD.withSpareCore);
  return Math.floor(Math.max(1, withSpareCores, Math.min(cores, bytes / BYTES_PER_THREAD.without)));
}

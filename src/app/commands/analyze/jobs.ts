import { stat } from "node:fs/promises";
import { availableParallelism } from "node:os";

/** What a recording costs beyond its bytes, as so many of them. */
const BYTES_PER_RECORDING = 100_000;
/** About a second's work, which a thread needs to make up for loading and compiling its code. */
const BYTES_PER_THREAD = 5_000_000;

/** As many threads as these recordings repay. One within a download counts as short. */
export async function jobsFor(paths: readonly string[]): Promise<number> {
  const cores = availableParallelism();
  let bytes = paths.length * BYTES_PER_RECORDING;
  for (const path of paths) {
    if (bytes < cores * BYTES_PER_THREAD) bytes += (await stat(path).catch(() => undefined))?.size ?? 0;
  }
  return Math.max(1, Math.min(cores, Math.floor(bytes / BYTES_PER_THREAD)));
}

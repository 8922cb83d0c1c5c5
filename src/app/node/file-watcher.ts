import { unwatchFile, watchFile } from "node:fs";

/** Polling also sees editors that save by replacing the file, and files on network drives. */
const POLL_MS = 200;

/** Watches a set of files that may change from one load to the next. */
export class FileWatcher {
  private paths: readonly string[] = [];

  constructor(private readonly changed: () => void) {}

  watch(paths: readonly string[]): void {
    for (const path of this.paths) if (!paths.includes(path)) unwatchFile(path, this.changed);
    for (const path of paths) if (!this.paths.includes(path)) watchFile(path, { interval: POLL_MS }, this.changed);
    this.paths = paths;
  }
}

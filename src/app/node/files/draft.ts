import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { writeFailure } from "../process/outside-error.ts";
import { isRedirectOf, realPathOf, statOf } from "./identity.ts";

/** Not a pipe, a device, the file that a shell holds open for us, or one in a folder that takes no new files. */
function isReplaceable(output: string): boolean {
  if (statOf(output)?.isFile() === false || isRedirectOf(1, output) || isRedirectOf(2, output)) return false;
  try {
    accessSync(dirname(realPathOf(output)), constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function moveOver(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    // A file that is mounted by itself, as into a container, can only be filled.
    if ((error as NodeJS.ErrnoException).code !== "EBUSY") throw error;
    copyFileSync(from, to);
  }
}

/** The next contents of an output. They are written beside it, and take its place only once they are whole. */
export class Draft {
  /** Where to write: the output itself, if it cannot be replaced. */
  readonly path: string;
  private readonly target: string;

  constructor(readonly output: string) {
    this.target = realPathOf(output);
    this.path = isReplaceable(output) ? join(dirname(this.target), `.kerbside-${randomUUID()}.part`) : output;
  }

  /** For a `catch`, so that the error names the output. */
  readonly fail = (error: unknown): never => {
    throw writeFailure(this.output, error);
  };

  async fill(data: string | Uint8Array): Promise<void> {
    await writeFile(this.path, data).catch(this.fail);
  }

  /** Does nothing if nothing was written. */
  publish(): void {
    if (this.path === this.output || !statOf(this.path)) return;
    try {
      // A network drive may say only now that it is full.
      const file = openSync(this.path, "r+");
      try {
        fsyncSync(file);
      } finally {
        closeSync(file);
      }
      const mode = statOf(this.target)?.mode;
      if (mode !== undefined && mode !== statOf(this.path)?.mode) chmodSync(this.path, Number(mode));
      moveOver(this.path, this.target);
    } catch (error) {
      this.fail(error);
    } finally {
      this.discard();
    }
  }

  /** Safe to call after `publish`. */
  discard(): void {
    if (this.path !== this.output) rmSync(this.path, { force: true });
  }
}

/** Writes all of `data`, or leaves what was there. */
export async function writeWhole(output: string, data: string | Uint8Array): Promise<void> {
  const draft = new Draft(output);
  try {
    await draft.fill(data);
    draft.publish();
  } finally {
    draft.discard();
  }
}

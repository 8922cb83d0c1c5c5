import { open, readdir, realpath, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError, messageOf } from "../../../input/input-error.ts";
import { OPENING_BYTES, RECORDING_SUFFIX, versionIn } from "../../../recording/chunks.ts";
import { checkWritable } from "../outputs/output-file.ts";

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** The same for every path that leads to one file, links included. */
async function identityOf(path: string): Promise<string> {
  return realpath(path).catch(() => resolve(path));
}

async function recordingsIn(folder: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true });
  // macOS leaves a `._` file beside each one on a memory stick.
  const found = names.filter((name) => name.toLowerCase().endsWith(RECORDING_SUFFIX) && !/(^|[/\\])\._/.test(name));
  if (found.length === 0) throw new Error(`holds no ${RECORDING_SUFFIX} file`);
  return found.sort(byName).map((name) => join(folder, name));
}

/** Each file once, in the order given. A folder stands for the recordings anywhere within it. */
export async function findRecordings(paths: string[], onFault: (message: string) => void): Promise<string[]> {
  const files = new Map<string, string>();
  for (const path of paths) {
    const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
    try {
      for (const file of isFolder ? await recordingsIn(path) : [path]) {
        const identity = await identityOf(file);
        if (!files.has(identity)) files.set(identity, file);
      }
    } catch (error) {
      onFault(`${path}: ${messageOf(error)}`);
    }
  }
  return [...files.values()];
}

async function isRecording(path: string): Promise<boolean> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) return false;
  const file = await open(path);
  const { buffer } = await file.read(new Uint8Array(OPENING_BYTES)).finally(() => file.close());
  return versionIn(buffer) !== undefined;
}

/** Refuses, before anything is written, an output that would replace an input, another output or any recording. */
export async function checkOutputs(outputs: string[], inputs: string[]): Promise<void> {
  const taken = new Set(await Promise.all(inputs.map(identityOf)));
  for (const path of outputs) {
    const identity = await identityOf(path);
    if (taken.has(identity)) throw new InputError("is an input or another output", { file: path });
    if (path !== "/dev/null") taken.add(identity);
    await checkWritable(path);
    if (await isRecording(path)) throw new InputError("is a recording, and is never overwritten", { file: path });
  }
}

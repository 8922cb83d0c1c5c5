import { open, realpath, rm, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { InputError, messageOf } from "../../../input/input-error.ts";
import { OPENING_BYTES, versionIn } from "../../../recording/chunks.ts";

/** Refuses a path that cannot be written, and leaves whatever is there as it was. */
export async function checkWritable(path: string): Promise<void> {
  const found = await stat(path).catch(() => undefined);
  // Opening and closing a pipe would end its reader.
  if (found?.isFIFO()) return;
  try {
    await (await open(path, found ? "a" : "wx")).close();
    if (!found) await rm(path);
  } catch (error) {
    throw new InputError(`cannot be written (${messageOf(error).replace(/^\w+: |, open .*/g, "")})`, { file: path });
  }
}

/** The same for every path that leads to one file, links included. */
export async function identityOf(path: string): Promise<string> {
  return realpath(path).catch(() => resolve(path));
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

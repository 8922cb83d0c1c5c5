import { open, rm } from "node:fs/promises";
import { devNull } from "node:os";
import { InputError } from "../../../base/files/input-error.ts";
import { versionIn } from "../../../links/recording/chunks.ts";
import { causeOf } from "../process/outside-error.ts";
import { cedeStandardOutput } from "../process/terminal.ts";
import { identityOf, isRedirectOf, statOf } from "./identity.ts";

/** What cannot be made again, or only by hours of computing. It is known by its first bytes, whatever its name. */
const IRREPLACEABLE = {
  "a recording": (head: Uint8Array): boolean => versionIn(head) !== undefined,
  "the journal of a study": (head: Uint8Array): boolean =>
    /^\{.*"type":\s*"opened"/m.test(new TextDecoder().decode(head)),
  "the journal of a sweep": (head: Uint8Array): boolean =>
    /^\{"version":\s*\d+,\s*"sweep":/.test(new TextDecoder().decode(head)),
};
type Irreplaceable = keyof typeof IRREPLACEABLE;
const HEAD_BYTES = 4096;

/** A path, or one whose file the command may take up again if it is of this kind. */
export type Output = string | { path: string; resumes: Irreplaceable };

/** Refuses a path that cannot be written, and leaves whatever is there as it was. */
async function checkWritable(path: string): Promise<void> {
  const found = statOf(path);
  // Opening and closing a pipe would end its reader.
  if (found?.isFIFO()) return;
  try {
    await (await open(path, found ? "a" : "wx")).close();
    if (!found) await rm(path);
  } catch (error) {
    throw new InputError(`cannot be written (${causeOf(error)})`, { file: path });
  }
}

async function irreplaceableAt(path: string): Promise<string | undefined> {
  if (!statOf(path)?.isFile()) return undefined;
  const file = await open(path);
  const { buffer } = await file.read(new Uint8Array(HEAD_BYTES)).finally(() => file.close());
  return Object.entries(IRREPLACEABLE).find(([, matches]) => matches(buffer))?.[0];
}

/**
 * Refuses an output that would harm another, a recording, a journal or one of `kept`: the inputs, and whatever else
 * must stay. Every command passes it all of its files at once, before it writes any.
 */
export async function checkOutputs(
  outputs: readonly (Output | undefined)[],
  kept: readonly (string | undefined)[],
): Promise<void> {
  const taken = new Map(kept.flatMap((path) => (path === undefined ? [] : [[identityOf(path), path] as const])));
  for (const output of outputs) {
    if (output === undefined || output === devNull) continue;
    const { path, resumes } = typeof output === "string" ? { path: output, resumes: undefined } : output;
    const identity = identityOf(path);
    const other = taken.get(identity);
    if (other !== undefined) {
      throw new InputError(`is an input or another output${other === path ? "" : ` (${other})`}`, { file: path });
    }
    taken.set(identity, path);
    await checkWritable(path);
    const found = await irreplaceableAt(path);
    if (found && found !== resumes) throw new InputError(`is ${found}, and is never overwritten`, { file: path });
    if (isRedirectOf(1, path)) cedeStandardOutput();
  }
}

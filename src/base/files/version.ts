import * as z from "zod";
import { InputError } from "./input-error.ts";

const versioned = z.object({ version: z.number() });

/** Refuses a stored file whose `version` is later than this release knows, before its other keys can confuse. */
export function refuseLaterVersion(data: unknown, known: number, file: string): void {
  const version = versioned.safeParse(data).data?.version ?? known;
  if (version <= known) return;
  throw new InputError(`is of version ${version}, and this Kerbside reads up to ${known}; update Kerbside`, { file });
}

import * as z from "zod";
import { readLimited } from "../../../base/data/data-file.ts";
import type { SystemTiming } from "../../../base/ecs/profiler.ts";
import { InputError, messageOf } from "../../../base/files/input-error.ts";
import { refuseLaterVersion } from "../../../base/files/version.ts";
import { diskFiles } from "../../node/process/disk-files.ts";

const PROFILE_VERSION = 1;

export interface Profile {
  systems: (SystemTiming & { allocatedBytesPerCall?: number })[];
  drawCalls?: number;
  triangles?: number;
}

/** Milliseconds of one call, by system. */
export type Means = Map<string, number>;

/** What `profile --json` prints, and `--compare` reads back. */
export function profileJson(profile: Profile, earlier?: Means): string {
  const systems = profile.systems.map((system) => ({ ...system, earlierMeanMs: earlier?.get(system.name) }));
  return JSON.stringify({ version: PROFILE_VERSION, ...profile, systems });
}

const saved = z.object({ systems: z.array(z.object({ name: z.string(), meanMs: z.number() })).min(1) });

export async function readMeans(file: string): Promise<Means> {
  const refusal = (cause: string): InputError =>
    new InputError(`is not the output of profile --json: ${cause}`, { file });
  const text = await readLimited(diskFiles, file);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw refusal(messageOf(error));
  }
  refuseLaterVersion(data, PROFILE_VERSION, file);
  const systems = saved.safeParse(data).data?.systems;
  if (!systems) throw refusal("it lists no systems");
  return new Map(systems.map(({ name, meanMs }) => [name, meanMs]));
}

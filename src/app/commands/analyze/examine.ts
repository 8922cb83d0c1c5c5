import { lackingCues } from "../../../analysis/lacking-cues.ts";
import { fingerprintOf } from "../../../analysis/report/map.ts";
import { analyseRecording, type Trial } from "../../../analysis/result.ts";
import type { Row } from "../../../analysis/tables.ts";
import { eventRows } from "../../../analysis/timed-tables.ts";
import { InputError, messageOf } from "../../../base/files/input-error.ts";
import type { Recording } from "../../../links/recording/reader.ts";
import type { Script } from "../../../model/scenario/script.ts";
import type { Attempt } from "../../../study/progress.ts";
import { recordingAt } from "./archives.ts";
import { gazeWarnings } from "./streams.ts";
import type { Towns } from "./towns.ts";
import { utcClockOf } from "./utc-clock.ts";

// All that is made of one recording without the others, and is small enough to go from thread to thread.

export interface Examination {
  path: string;
  attempt: Attempt | undefined;
  wantsEvents: boolean;
}

export interface Findings {
  trial: Trial;
  /** Of the scenario's files, and of what the report draws of its map. Absent where the scenario does not load. */
  map?: { digest: string; fingerprint: string };
  events: Row[];
  /** Said once, however many recordings they hold for. */
  commonWarnings: string[];
  warnings: string[];
}

export type Examined = { path: string; mapWarning?: string } & (Findings | { fault: string });

export function describeFault(path: string, error: unknown): string {
  return error instanceof InputError ? error.message : `${path}: cannot be analysed: ${messageOf(error)}`;
}

function flawsOf(recording: Recording, script: Script | undefined): string[] {
  const flaws: string[] = [];
  if (recording.damaged) flaws.push("is damaged within; the measures cover what could be read");
  else if (!recording.complete) flaws.push("is incomplete; the measures cover what was recorded");
  const lag = recording.events.findLast(({ type }) => type === "traffic-lag")?.value;
  if (lag) flaws.push(`the EVI's traffic had fallen ${lag} s behind the ride by its end`);
  return [...flaws, ...lackingCues(recording, script)];
}

export async function examine({ path, attempt, wantsEvents }: Examination, towns: Towns): Promise<Examined> {
  let mapWarning: string | undefined;
  try {
    const recording = await recordingAt(path);
    const map = await towns.of(recording).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      mapWarning = `${error.message}; lateral positions, sections and red lights are left empty, as is what its conflicts asked for`;
      return undefined;
    });
    const trial = await analyseRecording(recording, path, map?.town ?? {}, attempt);
    return {
      path,
      mapWarning,
      trial,
      map: map && { digest: map.digest, fingerprint: fingerprintOf(map.town) },
      events: wantsEvents ? eventRows(trial.result, recording, utcClockOf(recording)) : [],
      commonWarnings: await gazeWarnings(recording),
      warnings: flawsOf(recording, map?.town.script).map((flaw) => `${path}: ${flaw}`),
    };
  } catch (error) {
    return { path, mapWarning, fault: describeFault(path, error) };
  }
}

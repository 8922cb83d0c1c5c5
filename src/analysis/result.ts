import type { Network } from "../network/network.ts";
import { signalOffsets } from "../network/traffic-light.ts";
import type { Recording } from "../recording/reader.ts";
import type { Header } from "../recording/records.ts";
import type { Sample } from "../recording/sample.ts";
import { Analyser } from "./analyser.ts";
import { type Measures, measuresOf, type StagedEncounter, withStaging } from "./measures.ts";
import type { Moment } from "./moment.ts";
import type { Reaction } from "./reaction.ts";
import type { RedLightCrossing } from "./red-lights.ts";
import { withRoundedNumbers } from "./rounding.ts";
import type { TrackPoint } from "./track.ts";

/** Which ride it was. The study's fields are null for any other. */
export interface Labels {
  recording: string;
  study: string | null;
  participant: string | null;
  condition: string | null;
  trial: number | null;
  attempt: number | null;
  practice: boolean | null;
  outcome: string | null;
  scenario: string;
  seed: number;
}

/** What `analyze --json` prints for one recording. */
export interface Result extends Labels, Measures {
  control: string | null;
  startedAt: string;
  productVersion: string;
  duration: number;
  complete: boolean;
  endReason: string | null;
  notes: string[];
  parameters: Header["parameters"];
  answers: Record<string, number>;
  encounters: StagedEncounter[];
  reactions: Reaction[];
  redLights: RedLightCrossing[];
}

export interface Trial {
  result: Result;
  track: TrackPoint[];
}

export function labelsOf({ header, result, complete }: Recording, path: string): Labels {
  const { study } = header;
  return {
    recording: path,
    study: study?.study ?? null,
    participant: study?.participant ?? null,
    condition: study?.condition ?? null,
    trial: study?.trial ?? null,
    attempt: study?.attempt ?? null,
    practice: study?.practice ?? null,
    outcome: study ? (result?.outcome ?? (complete ? "unfinished" : "crashed")) : null,
    scenario: header.name,
    seed: header.seed,
  };
}

/** For each of the network's signals its place among the recorded ones, or -1. Lights are matched by id. */
function signalPlaces({ lights }: Header, network: Network): Int32Array {
  const recorded = new Map<string, { start: number; signals: number }>();
  let start = 0;
  for (const { id, signals } of lights) {
    recorded.set(id, { start, signals });
    start += signals;
  }
  const offsets = signalOffsets(network.lights);
  const places = new Int32Array(offsets[network.lights.length]).fill(-1);
  for (const [light, { id, signalCount }] of network.lights.entries()) {
    const match = recorded.get(id);
    if (match?.signals !== signalCount) continue;
    for (let signal = 0; signal < signalCount; signal++) places[offsets[light] + signal] = match.start + signal;
  }
  return places;
}

function momentOf(
  { time, rider, inputs, others, events, signals }: Sample,
  header: Header,
  places: Int32Array,
): Moment {
  const controls = header.rider?.control === "real bicycle" ? undefined : inputs;
  return {
    time,
    rider: rider && { ...rider, controls },
    others,
    events,
    letterOf: (signal) => signals[places[signal]],
  };
}

export async function analyseRecording(recording: Recording, path: string, network: Network): Promise<Trial> {
  const { header } = recording;
  const analyser = new Analyser(network);
  const places = signalPlaces(header, network);
  if (header.rider) {
    for await (const batch of recording.batches())
      for (const sample of batch) analyser.add(momentOf(sample, header, places));
  }
  const analysis = analyser.finish();
  const encounters = withStaging(analysis);
  const result = {
    ...labelsOf(recording, path),
    control: header.rider?.control ?? null,
    startedAt: header.startedAt,
    productVersion: header.productVersion,
    duration: recording.duration,
    complete: recording.complete,
    endReason: recording.endReason ?? null,
    ...withRoundedNumbers(measuresOf(analysis, encounters)),
    notes: recording.result?.notes ?? [],
    parameters: header.parameters,
    answers: Object.fromEntries(recording.result?.answers.map(({ question, value }) => [question, value]) ?? []),
    encounters: encounters.map(withRoundedNumbers),
    reactions: analysis.reactions.map(withRoundedNumbers),
    redLights: analysis.redLightCrossings.map(withRoundedNumbers),
  };
  return { result, track: analysis.track };
}

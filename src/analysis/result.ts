import type { Network } from "../network/network.ts";
import type { Recording } from "../recording/reader.ts";
import type { Header } from "../recording/records.ts";
import type { Sample } from "../recording/sample.ts";
import { signalPlaces } from "../recording/signal-places.ts";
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
  repetition: number | null;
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
  /** The links and sensors that raised one. */
  alarms: string[];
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
  /** Its condition's place in the plan, and 0 outside a study. */
  conditionNumber: number;
}

function labelsOf({ header, result, complete }: Recording, path: string): Labels {
  const { study } = header;
  return {
    recording: path,
    study: study?.study ?? null,
    participant: study?.participant ?? null,
    condition: study?.condition ?? null,
    trial: study?.trial ?? null,
    repetition: study?.repetition ?? null,
    attempt: study?.attempt ?? null,
    practice: study?.practice ?? null,
    outcome: study ? (result?.outcome ?? (complete ? "unfinished" : "crashed")) : null,
    scenario: header.name,
    seed: header.seed,
  };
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

/** Without a network there are no lateral positions and no red lights. */
export async function analyseRecording(
  recording: Recording,
  path: string,
  network: Network | undefined,
): Promise<Trial> {
  const { header } = recording;
  const analyser = new Analyser(network);
  const places = signalPlaces(header, network?.lights ?? []);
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
    alarms: [...new Set(recording.statuses.filter(({ level }) => level === "alarm").map(({ name }) => name))],
    notes: recording.result?.notes ?? [],
    parameters: header.parameters,
    answers: Object.fromEntries(recording.result?.answers.map(({ question, value }) => [question, value]) ?? []),
    encounters: encounters.map(withRoundedNumbers),
    reactions: analysis.reactions.map(withRoundedNumbers),
    redLights: analysis.redLightCrossings?.map(withRoundedNumbers) ?? [],
  };
  return { result, track: analysis.track, conditionNumber: header.study?.conditionNumber ?? 0 };
}

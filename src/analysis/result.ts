import { sum } from "d3-array";
import { TICK_SECONDS } from "../base/time.ts";
import { EVI_STATUS } from "../links/evi/link.ts";
import type { Recording } from "../links/recording/reader.ts";
import type { Answer, Device, Header, Log, TrialResult } from "../links/recording/records.ts";
import type { Sample } from "../links/recording/sample.ts";
import { signalPlaces } from "../links/recording/signal-places.ts";
import { riderLine } from "../load/scenario/file/route-line.ts";
import { wasAbandoned } from "../model/frames/ride-ends.ts";
import type { Section } from "../model/network/streets.ts";
import type { AnswerValue } from "../model/questions.ts";
import type { Scenario } from "../model/scenario/scenario.ts";
import { detailsOf, OPERATOR_ENDED } from "../study/attempt-result.ts";
import type { Attempt } from "../study/progress.ts";
import { ActorWatch } from "./actor-watch.ts";
import { Analyser } from "./analyser.ts";
import { type ConflictRow, conflictRows } from "./conflicts.ts";
import { deliveriesOf, SILENCE, undelivered } from "./delivery.ts";
import { type FirstSight, NO_SIGHT } from "./first-sight.ts";
import { isListed, type OfferedGap } from "./gaps.ts";
import { Gaze } from "./gaze.ts";
import type { Glance } from "./glances.ts";
import { lackingCues } from "./lacking-cues.ts";
import { Looking, type Surroundings } from "./looking.ts";
import { type Measures, measuresOf } from "./measures.ts";
import type { Controls, Moment } from "./moment.ts";
import { WATCHED_RANGE } from "./neighbours.ts";
import type { Reaction } from "./reaction.ts";
import type { RedLightCrossing } from "./red-lights.ts";
import { type TaskResponse, taskResponses } from "./responses.ts";
import type { TracePoint } from "./ride-trace.ts";
import { rounded, withRoundedNumbers } from "./rounding.ts";
import type { SectionRow } from "./section-columns.ts";
import { type StagedEncounter, withStaging } from "./staging.ts";
import type { StreetProfile } from "./street-profile.ts";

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

export type DeviceCells = { [Key in keyof Device]-?: Required<Device>[Key] | null };

/** What a study says of an attempt. */
interface Details extends DeviceCells {
  notes: string[];
  /** To the questions after this ride, and to those that its participant answered once. */
  answers: Record<string, AnswerValue>;
  /** The latter alone. */
  participantAnswers: Record<string, AnswerValue>;
  /** The least and the greatest answer possible, where known. */
  scales: Record<string, [number, number]>;
  /** Of the answers that are on no scale: their type, or what a score is made of. */
  kinds: Record<string, string>;
  corrections: NonNullable<TrialResult["corrections"]>;
  /** Null where nobody kept count. */
  pauses: number | null;
  pausedSeconds: number | null;
}

/** What `analyze --json` prints for one recording. */
export interface Result extends Labels, Measures, Details {
  /** The participant's values of the parameters that vary between participants. */
  group: string | null;
  control: string | null;
  startedAt: string;
  productVersion: string;
  duration: number;
  complete: boolean;
  endReason: string | null;
  /** Whether the ride was given up, or copied, before its end. Null where the recording does not tell. */
  abandoned: boolean | null;
  /** Whether every enabled conflict came off as asked, and every cue was given. Null where the scenario does not load and none was missed. */
  delivered: boolean | null;
  /** The links and sensors that raised one. */
  alarms: string[];
  parameters: Header["parameters"];
  calibrations: Log["calibrations"];
  encounters: (StagedEncounter & FirstSight)[];
  reactions: Reaction[];
  redLights: RedLightCrossing[];
  conflicts: ConflictRow[];
  gaps: OfferedGap[];
  sections: SectionRow[];
  responses: TaskResponse[];
  glances: Glance[];
}

type OfRecording = "recording" | "scenario" | "seed" | "startedAt" | "productVersion" | "duration";
/** A result, or what a journal tells of something that has no recording. */
export type TrialRow = Omit<Result, OfRecording> & { [Key in OfRecording]: Result[Key] | null };

export interface Trial {
  result: Result;
  trace: TracePoint[];
  profiles: StreetProfile[];
  /** Where the sections lie. */
  sections: Section[];
  /** Its condition's place in the plan, and 0 outside a study. */
  conditionNumber: number;
}

export function detailColumns(details: Omit<TrialResult, "outcome">): Details {
  const { participantAnswers = [], notes, pauses, corrections = [], device = {} } = details;
  const answers = [...details.answers, ...participantAnswers];
  const valuesOf = (given: Answer[]): Details["answers"] =>
    Object.fromEntries(given.map(({ question, value }) => [question, value]));
  const scales = answers.flatMap(({ question, min, max }) => (min === undefined ? [] : [[question, [min, max]]]));
  const isTimed = pauses?.every(({ seconds }) => seconds !== undefined);
  return {
    notes,
    answers: valuesOf(answers),
    participantAnswers: valuesOf(participantAnswers),
    scales: Object.fromEntries(scales),
    kinds: Object.fromEntries(answers.flatMap(({ question, kind }) => (kind ? [[question, kind]] : []))),
    screenWidth: device.screenWidth ?? null,
    screenHeight: device.screenHeight ?? null,
    inputDevice: device.inputDevice ?? null,
    medianFrameMs: device.medianFrameMs ?? null,
    worstFrameMs: device.worstFrameMs ?? null,
    corrections,
    pauses: pauses?.length ?? null,
    pausedSeconds: pauses && isTimed ? rounded(sum(pauses, ({ seconds }) => seconds)) : null,
  };
}

/** `duration` is what was recorded. Under journals of version 1, a ride could be ended and rated before it began. */
export function outcomeOf(attempt: Pick<Attempt, "outcome" | "endReason" | "version">, duration: number): string {
  const { outcome, endReason, version } = attempt;
  if (outcome === "done" && version === 1 && endReason === OPERATOR_ENDED && duration <= TICK_SECONDS)
    return "unridden";
  return outcome ?? (endReason === undefined ? "crashed" : "unfinished");
}

function labelsOf(
  { header, result, complete, endReason, duration }: Recording,
  path: string,
  attempt?: Attempt,
): Labels {
  const { study } = header;
  const ownAccount = { outcome: result?.outcome, endReason: complete ? endReason : undefined, version: 1 };
  return {
    recording: path,
    study: study?.study ?? null,
    participant: study?.participant ?? null,
    condition: study?.condition ?? null,
    trial: study?.trial ?? null,
    repetition: study?.repetition ?? null,
    attempt: study?.attempt ?? null,
    practice: study?.practice ?? null,
    outcome: study ? outcomeOf(attempt ?? ownAccount, duration) : null,
    scenario: header.name,
    seed: header.seed,
  };
}

/** A real brake on a measured wheel shows only in the speed, and a real handlebar in its angle. */
function controlsOf({ inputs, measured }: Sample, header: Header): Controls | undefined {
  const isReal = header.rider?.control === "real bicycle";
  const hidesBrake = (isReal || measured?.speed !== undefined) && measured?.lever === undefined;
  const hidesSteering = isReal || measured?.handlebar !== undefined;
  if (!hidesBrake && !hidesSteering) return inputs;
  return {
    power: inputs?.power,
    brake: hidesBrake ? undefined : inputs?.brake,
    steer: hidesSteering ? undefined : inputs?.steer,
  };
}

function momentOf(sample: Sample, header: Header, places: Int32Array): Moment {
  const { time, rider, others, measured, events, signals } = sample;
  const controls = controlsOf(sample, header);
  return { time, rider, controls, others, measured, events, letterOf: (signal) => signals[places[signal]] };
}

/** Why a conflict of this recording would have no event. */
function silenceOf({ header, statuses, damaged, complete }: Recording): string {
  if (!header.rider) return SILENCE.noRider;
  if (statuses.some(({ name }) => name === EVI_STATUS)) return SILENCE.outsideTraffic;
  if (damaged) return SILENCE.damaged;
  return complete ? SILENCE.ended : SILENCE.brokenOff;
}

/** As much of a recording's scenario as is known. */
export type Setting = Partial<Pick<Scenario, "network" | "rider" | "script" | "series" | "streets" | "sections">> & {
  /** Given where lines of sight are wanted, which take a second pass. */
  surroundings?: Surroundings;
};

function actorWatchFor({ network, rider, script }: Setting): ActorWatch {
  const route = network && rider && script?.conflicts.length ? riderLine(network, rider, []) : undefined;
  return new ActorWatch(script?.conflicts ?? [], route?.path);
}

/**
 * Without a network there are no lateral positions and no red lights. Without the rider's setup, only the conflicts that
 * have an event are known. A journal's `attempt` goes before the recording's copy of it.
 */
export async function analyseRecording(
  recording: Recording,
  path: string,
  setting: Setting,
  attempt?: Attempt,
): Promise<Trial> {
  const { header } = recording;
  const { network, script, series = [], sections = [] } = setting;
  const analyser = new Analyser(network, setting);
  const actors = actorWatchFor(setting);
  const places = signalPlaces(header, network?.lights ?? []);
  const looking = new Looking(await Gaze.of(recording));
  const company = { range: WATCHED_RANGE, names: actors.actors };
  if (header.rider) {
    for await (const batch of recording.batches(header.begin, { company })) {
      for (const sample of batch) {
        const moment = momentOf(sample, header, places);
        analyser.add(moment);
        actors.add(moment);
        looking.add(sample);
      }
    }
  }
  const analysis = analyser.finish();
  const stagedEncounters = withStaging(analysis);
  const glances = looking.glances();
  const sights = await looking.sights(recording, setting.surroundings, stagedEncounters);
  const encounters = stagedEncounters.map((encounter) => ({ ...encounter, ...(sights.get(encounter) ?? NO_SIGHT) }));
  const staged = { conflicts: script?.conflicts ?? [], series };
  const ids = staged.conflicts.map(({ id }) => id);
  const deliveries = deliveriesOf(ids, analysis.conflicts, silenceOf(recording));
  const responses = taskResponses(recording.events, header.rider?.control !== "autopilot");
  const hasMiss = undelivered(deliveries).length > 0 || lackingCues(recording, script).length > 0;
  const result = {
    ...labelsOf(recording, path, attempt),
    group: header.study?.group ?? null,
    control: header.rider?.control ?? null,
    startedAt: header.startedAt,
    productVersion: header.productVersion,
    duration: recording.duration,
    complete: recording.complete,
    endReason: recording.endReason ?? null,
    abandoned: wasAbandoned(recording.endReason, header.hasOwnEnd) ?? null,
    delivered: hasMiss ? false : setting.rider ? true : null,
    ...withRoundedNumbers(measuresOf({ ...analysis, glances }, encounters, responses)),
    alarms: [...new Set(recording.statuses.filter(({ level }) => level === "alarm").map(({ name }) => name))],
    parameters: header.parameters,
    calibrations: recording.calibrations,
    ...detailColumns(attempt ? detailsOf(attempt) : (recording.result ?? { answers: [], notes: [] })),
    encounters: encounters.map(withRoundedNumbers),
    reactions: analysis.reactions.map(withRoundedNumbers),
    redLights: analysis.redLightCrossings?.map(withRoundedNumbers) ?? [],
    conflicts: conflictRows(deliveries, staged, analysis, actors.sightings).map(withRoundedNumbers),
    gaps: analysis.gaps.filter(isListed).map(withRoundedNumbers),
    sections: analysis.sections.map(withRoundedNumbers),
    responses: responses.map(withRoundedNumbers),
    glances: glances?.map(withRoundedNumbers) ?? [],
  };
  const { trace, profiles } = analysis;
  return { result, trace, profiles, sections, conditionNumber: header.study?.conditionNumber ?? 0 };
}

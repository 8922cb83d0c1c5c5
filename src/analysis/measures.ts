import { least, max, min, sum } from "d3-array";
import type { Analysis } from "./analyser.ts";
import type { Encounter } from "./encounters.ts";
import type { PassKind } from "./finding.ts";
import { RESPONSE_WINDOW } from "./reaction.ts";

/** The measures of a whole ride, in the order of their columns. Released names and places never change: only append. */
export const MEASURES = [
  "collisions",
  "minTtc",
  "minPet",
  "minPassingDistance",
  "passingSpeed",
  "timesOvertaken",
  "minOvertakingDistance",
  "minOncomingDistance",
  "minStandingDistance",
  "minPedestrianDistance",
  "maxRequiredDeceleration",
  "criticalEncounters",
  "reactionTime",
  "brakeReactionTime",
  "steerReactionTime",
  "stagedConflicts",
  "missedConflicts",
  "stagedMinTtc",
  "stagedPet",
  "stagedPassingDistance",
  "distance",
  "meanSpeed",
  "maxSpeed",
  "sdSpeed",
  "meanLateralPosition",
  "sdLateralPosition",
  "redLightCrossings",
  "resets",
] as const;
export type Measure = (typeof MEASURES)[number];
export type Measures = Record<Measure, number | null>;

/** An encounter with what was staged for it. */
export interface StagedEncounter extends Encounter {
  staged: boolean;
  stimulus: string | null;
  reactionTime: number | null;
  brakeReactionTime: number | null;
  steerReactionTime: number | null;
}

export function withStaging({ encounters, staging, reactions }: Analysis): StagedEncounter[] {
  return encounters.map((encounter) => {
    const { other, start, end } = encounter;
    const isTimely = (time: number): boolean => time >= start - 2 * RESPONSE_WINDOW && time <= end + RESPONSE_WINDOW;
    const reaction = reactions.find(({ actor, time }) => actor === other && isTimely(time) && time <= end);
    return {
      ...encounter,
      staged: staging.some(
        ({ type, subject, time }) => type !== "conflict-missed" && subject === other && isTimely(time),
      ),
      stimulus: reaction?.stimulus ?? null,
      reactionTime: reaction?.reactionTime ?? null,
      brakeReactionTime: reaction?.brakeReactionTime ?? null,
      steerReactionTime: reaction?.steerReactionTime ?? null,
    };
  });
}

function leastOf(encounters: Encounter[], key: "minTtc" | "pet" | "passingDistance"): number | null {
  return min(encounters, (encounter) => encounter[key]) ?? null;
}

export function measuresOf(analysis: Analysis, encounters: StagedEncounter[]): Measures {
  const { hasRider, speed, lateral, staging } = analysis;
  const passes = (kind: PassKind): Encounter[] => encounters.filter(({ pass }) => pass === kind);
  const staged = encounters.filter((encounter) => encounter.staged);
  const closestPass = least(passes("overtaken"), ({ passingDistance }) => passingDistance);
  const reaction = analysis.reactions.at(0);
  const ifRidden = (value: number | null): number | null => (hasRider ? value : null);
  return {
    collisions: sum(encounters, ({ collisions }) => collisions),
    minTtc: leastOf(encounters, "minTtc"),
    minPet: leastOf(encounters, "pet"),
    minPassingDistance: closestPass?.passingDistance ?? null,
    passingSpeed: closestPass?.passingSpeed ?? null,
    timesOvertaken: ifRidden(passes("overtaken").length),
    minOvertakingDistance: leastOf(passes("overtaking"), "passingDistance"),
    minOncomingDistance: leastOf(passes("oncoming"), "passingDistance"),
    minStandingDistance: leastOf(passes("standing"), "passingDistance"),
    minPedestrianDistance: leastOf(passes("pedestrian"), "passingDistance"),
    maxRequiredDeceleration: max(encounters, ({ requiredDeceleration }) => requiredDeceleration) ?? null,
    criticalEncounters: ifRidden(encounters.filter(({ critical }) => critical).length),
    reactionTime: reaction?.reactionTime ?? null,
    brakeReactionTime: reaction?.brakeReactionTime ?? null,
    steerReactionTime: reaction?.steerReactionTime ?? null,
    stagedConflicts: ifRidden(staging.filter(({ type }) => type === "conflict").length),
    missedConflicts: ifRidden(staging.filter(({ type }) => type === "conflict-missed").length),
    stagedMinTtc: leastOf(staged, "minTtc"),
    stagedPet: leastOf(staged, "pet"),
    stagedPassingDistance: leastOf(staged, "passingDistance"),
    distance: ifRidden(analysis.distance),
    meanSpeed: speed.mean,
    maxSpeed: speed.max,
    sdSpeed: speed.deviation,
    meanLateralPosition: lateral.mean,
    sdLateralPosition: lateral.deviation,
    redLightCrossings: ifRidden(analysis.redLightCrossings?.length ?? null),
    resets: ifRidden(analysis.resets),
  };
}

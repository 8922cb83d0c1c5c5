import { least, max, min, sum } from "d3-array";
import type { SimulationEvent } from "../model/events.ts";
import type { Analysis } from "./analyser.ts";
import type { Encounter } from "./encounters.ts";
import type { PassKind } from "./finding.ts";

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

/** Seconds by which a stimulus may come before the encounter that it sets off, and a conflict beside its own. */
const STAGED_WITHIN = { stimulus: 10, conflict: 5 };

/** The actor's encounter that is nearest in time to a staged conflict. */
function encounterOf({ subject, time }: SimulationEvent, encounters: Encounter[]): Encounter | undefined {
  const apart = ({ start, end }: Encounter): number => Math.max(start - time, time - end);
  const near = encounters.filter((each) => each.other === subject && apart(each) <= STAGED_WITHIN.conflict);
  return least(near, apart);
}

export function withStaging({ encounters, conflicts, reactions }: Analysis): StagedEncounter[] {
  const ofConflicts = conflicts
    .filter(({ type }) => type === "conflict")
    .map((event) => encounterOf(event, encounters));
  return encounters.map((encounter) => {
    const { other, start, end } = encounter;
    const reaction = reactions.find(
      ({ actor, time }) => actor === other && time >= start - STAGED_WITHIN.stimulus && time <= end,
    );
    return {
      ...encounter,
      staged: reaction !== undefined || ofConflicts.includes(encounter),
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
  const { hasRider, speed, lateral, conflicts } = analysis;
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
    stagedConflicts: ifRidden(conflicts.filter(({ type }) => type === "conflict").length),
    missedConflicts: ifRidden(conflicts.filter(({ type }) => type === "conflict-missed").length),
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

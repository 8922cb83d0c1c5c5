import { least } from "d3-array";
import type { SimulationEvent } from "../model/events.ts";
import type { Analysis } from "./analyser.ts";
import type { Encounter } from "./encounters.ts";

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

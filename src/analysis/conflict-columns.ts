import type { ColumnsOf } from "./columns.ts";
import type { ConflictCells } from "./conflicts.ts";
import { ENCOUNTER_COLUMNS } from "./encounter-columns.ts";

const { pet, passingDistance, minTtc, reactionTime, brakeReactionTime, steerReactionTime, whoWasFirst, collisions } =
  ENCOUNTER_COLUMNS;

export const CONFLICT_COLUMNS: ColumnsOf<ConflictCells> = {
  conflict: { unit: "", caption: "Conflict", definition: "Its id." },
  delivered: { unit: "", caption: "Delivered", definition: "The two met as asked, within the tolerances." },
  reason: { unit: "", caption: "Reason", definition: "Why it was not delivered." },
  askedGap: { unit: "s", caption: "Gap asked", definition: "The file's gap; below 0 the actor comes second." },
  askedClearance: { unit: "m", caption: "Clearance asked", definition: "The file's clearance." },
  askedSpeed: { unit: "m/s", caption: "Speed asked", definition: "The file's speed." },
  askedTimeToArrival: { unit: "s", caption: "Time to arrival asked", definition: "The file's timeToArrival." },
  pet,
  passingDistance,
  speed: { unit: "m/s", caption: "Actor's speed", definition: "As they met, or just before they collided." },
  timeToArrival: {
    unit: "s",
    caption: "Time to arrival",
    definition: "The rider's distance to the place over their speed, when the actor's front reached it.",
  },
  minTtc,
  reactionTime,
  brakeReactionTime,
  steerReactionTime,
  actor: { unit: "", caption: "Actor", definition: "Its id, which is `other` in the encounters." },
  stimulusTime: { unit: "s", caption: "Stimulus", definition: "From when the reaction times count." },
  time: { unit: "s", caption: "Meeting", definition: "When they met." },
  whoWasFirst,
  collisions,
  speedAtOverride: {
    unit: "m/s",
    caption: "Speed at override",
    definition: "The actor's, when an action took over its speed before they met.",
  },
};

// Why a host ends a ride. Recordings hold these texts, so none may change.

export const RIDER_LEFT = "the rider left";
export const OTHER_RIDE_CHOSEN = "another ride was chosen";
export const LOADED_AGAIN = "the scenario was loaded again";
export const SIMULATION_RESET = "the simulation was reset";
export const STARTED_OVER = "the rider went back to the start";
export const SAVED_DURING_RIDE = "saved during the ride";
export const INTERRUPTED = "interrupted";
/** The whole host should end too, not only this ride. */
export const QUIT = "quit";

export function setAsideAs(outcome: string): string {
  return `the trial was ${outcome}`;
}

/** Leaving is also the only way to end a ride that has no end of its own. */
const WAYS_TO_LEAVE = [
  RIDER_LEFT,
  OTHER_RIDE_CHOSEN,
  LOADED_AGAIN,
  SIMULATION_RESET,
  INTERRUPTED,
  QUIT,
  setAsideAs("aborted"),
  setAsideAs("redone"),
];

/** Whether a recording that is closed properly holds only part of a ride. Undefined where that cannot be told. */
export function wasAbandoned(reason: string | undefined, hasOwnEnd: boolean | undefined): boolean | undefined {
  if (reason === undefined) return undefined;
  return WAYS_TO_LEAVE.includes(reason) ? hasOwnEnd : reason === STARTED_OVER || reason === SAVED_DURING_RIDE;
}

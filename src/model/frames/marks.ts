import type { EventType, SimulationEvent } from "../events.ts";

/** A moment of note in a replay: a recorded event, or a red light that the analysis found crossed. */
export interface TimelineMark extends Omit<SimulationEvent, "type"> {
  type: EventType | "red-light";
}

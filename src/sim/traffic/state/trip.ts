import type { Departure } from "../../../model/demand/demand.ts";
import type { LaneIndex } from "../../../model/network/network.ts";
import type { LanePlan, PlannedStop } from "./lane-plan.ts";

/** What a vehicle consults only now and then: at a new lane, at a stop and at its destination. */
export interface Trip {
  departure: Departure;
  plan: LanePlan;
  /** Those still to make, the next first. */
  stops: PlannedStop[];
  /** While it dwells: when it may leave, in seconds of simulation time. */
  leaveAt: number;
  /** On the last edge. */
  arrivalPos: number;
  depart: number;
  departLane: LaneIndex;
  departPos: number;
  departSpeed: number;
}

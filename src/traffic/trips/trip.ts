import type { Departure, Stop } from "../../demand/demand.ts";
import type { LaneIndex } from "../../network/network.ts";
import type { LanePlan } from "./lane-plan.ts";

/** A stop with the position in the route of its edge. */
export interface PlannedStop extends Stop {
  leg: number;
}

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

import { defineResource } from "../../../base/ecs/world.ts";
import type { Departure } from "../../../model/demand/demand.ts";
import type { LaneIndex } from "../../../model/network/network.ts";
import type { World } from "../../world/world.ts";

/** What SUMO's `tripinfo` says of a vehicle, in seconds, metres and m/s. Name, type and speed factor are in `departure`. */
export interface FinishedTrip {
  departure: Departure;
  /** When it entered the road; `departure.depart` is when it wanted to. */
  depart: number;
  departLane: LaneIndex;
  departPos: number;
  departSpeed: number;
  arrival: number;
  arrivalLane: LaneIndex;
  arrivalPos: number;
  arrivalSpeed: number;
  routeLength: number;
  /** Time below 0.1 m/s outside its stops, and how often that began. */
  waitingTime: number;
  waitingCount: number;
  stopTime: number;
  /** Against driving at its desired speed throughout, stops left out. */
  timeLoss: number;
  /** The routes that were found for it: a trip's first, and each change. */
  reroutes: number;
  /** True if it was taken off the road before its destination. It then does not count as arrived. */
  removed: boolean;
}

export interface TrafficStatistics {
  inserted: number;
  arrived: number;
  running: number;
  /** Stuck vehicles that were removed. */
  teleports: number;
  /** The vehicles on the road, summed over traffic steps. */
  vehicleSteps: number;
  /**
   * The trips that have ended since the traffic step before. `vehicle-motion` starts the list afresh, so a later system
   * with the traffic's period sees each trip once.
   */
  finished: FinishedTrip[];
  /** Those of vehicles that others have removed since. They move to `finished` at the next traffic step. */
  withdrawn: FinishedTrip[];
}

/** For the profiler. */
export function vehicleCount(world: World): number {
  return trafficStatistics(world).running;
}

export const trafficStatistics = defineResource(
  (_: World): TrafficStatistics => ({
    inserted: 0,
    arrived: 0,
    running: 0,
    teleports: 0,
    vehicleSteps: 0,
    finished: [],
    withdrawn: [],
  }),
);

import { defineResource } from "../../base/ecs/world.ts";
import type { PersonStage, VehicleType } from "../../model/demand/demand.ts";
import type { EdgeIndex } from "../../model/network/network.ts";
import type { World } from "../world/world.ts";

/** A walk of about so many metres with no goal. */
export interface Stroll {
  kind: "stroll";
  edge: EdgeIndex;
  metres: number;
}

/** One person with everything drawn, as `pedestrians` takes them. */
export interface WalkerDeparture {
  name: string;
  depart: number;
  type: VehicleType;
  speedFactor: number;
  colour: number;
  departPos: number | "random";
  /** With `until` in simulation time. */
  stages: readonly (PersonStage | Stroll)[];
}

/** A `walk` or `stop` of SUMO's `personinfo`, in seconds, metres and m/s. */
interface FinishedOnFoot {
  kind: "walk" | "wait";
  depart: number;
  departPos: number;
  arrival: number;
  arrivalPos: number;
  routeLength: number;
  timeLoss: number;
  maxSpeed: number;
  activity?: string;
}

/** It departs when the vehicle leaves the stop. */
interface FinishedRide extends Pick<FinishedOnFoot, "depart" | "arrival" | "arrivalPos" | "routeLength" | "timeLoss"> {
  kind: "ride";
  vehicle: string;
  waitingTime: number;
}

/** The way between a stop and one of its entrances. */
interface FinishedAccess extends Pick<FinishedOnFoot, "depart" | "arrival" | "routeLength"> {
  kind: "access";
  stop: string;
}

export type FinishedStage = FinishedOnFoot | FinishedRide | FinishedAccess;

export interface FinishedWalk {
  departure: WalkerDeparture;
  /** When they appeared; `departure.depart` is when they wanted to. */
  depart: number;
  stages: FinishedStage[];
  /** True if they were removed before their destination. */
  removed: boolean;
}

export const walkerQueue = defineResource((_: World): WalkerDeparture[] => []);

/** The persons who finished in the latest traffic step. A system with the traffic's period sees each once. */
export const finishedWalks = defineResource((_: World): FinishedWalk[] => []);

/** The person appears at the first traffic step with room for them. */
export function requestWalk(world: World, departure: WalkerDeparture): void {
  walkerQueue(world).push(departure);
}

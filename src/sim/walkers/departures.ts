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
export interface FinishedStage {
  kind: "walk" | "wait";
  depart: number;
  departPos: number;
  arrival: number;
  arrivalPos: number;
  routeLength: number;
  timeLoss: number;
  maxSpeed: number;
}

export interface FinishedWalk {
  departure: WalkerDeparture;
  /** When they appeared; `departure.depart` is when they wanted to. */
  depart: number;
  stages: FinishedStage[];
  /** True if they were removed before their destination. */
  removed: boolean;
}

export const walkerQueue = defineResource("walker-queue", (_: World): WalkerDeparture[] => []);

/** The persons who finished in the latest traffic step. A system with the traffic's period sees each once. */
export const finishedWalks = defineResource("finished-walks", (_: World): FinishedWalk[] => []);

/** The person appears at the first traffic step with room for them. */
export function requestWalk(world: World, departure: WalkerDeparture): void {
  walkerQueue(world).push(departure);
}

import { defineResource, type Entity } from "../../base/ecs/world.ts";
import type { Status } from "../../model/events.ts";
import type { World } from "../world/world.ts";

export const BICYCLE_STATUS = "Bicycle";

/** What each ride's link leaves to the next, for as long as a command runs. */
export interface BicycleMemory {
  /** Radians: what the steering sensor reads with the handlebar straight. */
  straightAhead: number;
  /** Whether the bicycle model's next pose is to stand on the start. */
  wantsAnchor: boolean;
}

export function emptyBicycleMemory(): BicycleMemory {
  return { straightAhead: 0, wantsAnchor: false };
}

/** A real bicycle that rides the rider in place of the keyboard. */
export interface RealBicycle {
  readonly dropped: number;
  /** The readings that this tick took, by sensor, for a recording. */
  readonly readings: Record<string, readonly unknown[]>;
  takeOver(world: World, rider: Entity): void;
  /** The rider is back at the start: where the real bicycle now is and points counts as that. */
  reanchor(): void;
  /** Takes this tick's datagrams and says how things stand. */
  ride(world: World, rider: Entity, dt: number): Status;
}

/** Set by the host before the first tick, if there is one. */
export const realBicycle = defineResource((_: World): { link?: RealBicycle } => ({}));

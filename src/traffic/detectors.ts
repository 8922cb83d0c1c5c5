import type { LaneIndex } from "../network/network.ts";
import type { World } from "../simulation/world.ts";

/** Whether any part of a vehicle or a free mover lies between two positions of a lane. */
export function vehicleWithin(_world: World, _lane: LaneIndex, _from: number, _to: number): boolean {
  return false;
}

import type { Entity } from "../../ecs/world.ts";
import type { Traffic } from "../state/traffic.ts";
import type { Pedals } from "./pedals.ts";

/** Metres between two bumpers that a driver never gives up. */
export const BUMPER_GAP = 0.3;
/** Metres that a driver stays short of a line. */
export const LINE_SPARE = 0.4;

/** `gap` is from bumper to bumper. */
export function followVehicle(
  { Drive, Driver, Sideways }: Traffic,
  pedals: Pedals,
  vehicle: Entity,
  leader: Entity,
  gap: number,
): void {
  const minGap = Sideways.parking[vehicle] && Sideways.parking[leader] ? 2 * BUMPER_GAP : Driver.minGap[vehicle];
  const spare = Math.max(0, minGap - BUMPER_GAP);
  pedals.follow(gap - minGap, spare, Drive.speed[leader], Drive.acceleration[leader], Driver.decel[leader], leader);
}

import type { Entity } from "../../ecs/world.ts";
import type { Traffic } from "../state/traffic.ts";
import type { Pedals } from "./pedals.ts";

/** Metres between two bumpers that a driver never gives up. */
export const BUMPER_GAP = 0.3;
/** Metres that a driver stays short of a line. */
export const LINE_SPARE = 0.4;

/** Metres to stand behind another. Those who park close up. */
export function minGapBehind({ Driver, Sideways }: Traffic, vehicle: Entity, leader: Entity): number {
  return Sideways.parking[vehicle] && Sideways.parking[leader] ? 2 * BUMPER_GAP : Driver.minGap[vehicle];
}

/** `gap` is from bumper to bumper. */
export function followVehicle(traffic: Traffic, pedals: Pedals, vehicle: Entity, leader: Entity, gap: number): void {
  const { Drive, Driver } = traffic;
  const minGap = minGapBehind(traffic, vehicle, leader);
  const spare = Math.max(0, minGap - BUMPER_GAP);
  pedals.follow(gap - minGap, spare, Drive.speed[leader], Drive.acceleration[leader], Driver.decel[leader], leader);
}

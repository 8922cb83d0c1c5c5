import type { Entity } from "../../../base/ecs/world.ts";
import { definePart } from "../state/traffic.ts";
import { accelerationLimitsOf } from "./acceleration-limits.ts";

/** Metres between two bumpers that a driver never gives up. */
export const BUMPER_GAP = 0.3;
/** Metres that a driver stays short of a line. */
export const LINE_SPARE = 0.4;

export const leadersOf = definePart((traffic) => {
  const { Driver, Drive, Sideways } = traffic;
  const limits = accelerationLimitsOf(traffic);

  /** Metres to stand behind another. Those who park close up. */
  function minGapBehind(vehicle: Entity, leader: Entity): number {
    return Sideways.parking[vehicle] && Sideways.parking[leader] ? 2 * BUMPER_GAP : Driver.minGap[vehicle];
  }

  /** `gap` is from bumper to bumper. */
  function followVehicle(vehicle: Entity, leader: Entity, gap: number): void {
    const minGap = minGapBehind(vehicle, leader);
    const spare = Math.max(0, minGap - BUMPER_GAP);
    limits.follow(gap - minGap, spare, Drive.speed[leader], Drive.acceleration[leader], Driver.decel[leader], leader);
  }

  /** The same, as if the leader stood. */
  function closeUpTo(vehicle: Entity, leader: Entity, gap: number): void {
    const minGap = Driver.minGap[vehicle];
    limits.follow(gap - minGap, Math.max(0, minGap - BUMPER_GAP), 0, 0, Driver.decel[leader], leader);
  }

  return { minGapBehind, followVehicle, closeUpTo };
});

// What follows from a road user's class, not from its kind: a SUMO file may give any class any shape.
import { type ClassMask, VehicleClass } from "../network/vehicle-class.ts";

const CYCLES: ClassMask = VehicleClass.bicycle | VehicleClass.scooter;

/** A way that is open to these alone carries nothing as wide as a car. */
export const NARROW_CLASSES: ClassMask = CYCLES | VehicleClass.pedestrian | VehicleClass.wheelchair;

/** It prefers the outermost lane, and keeps to that lane's outer edge. */
export function ridesAtKerb(vehicleClass: ClassMask): boolean {
  return (vehicleClass & CYCLES) !== 0;
}

/** Its trips are walks, along pavements and over crossings. */
export function goesOnFoot(vehicleClass: ClassMask): boolean {
  return vehicleClass === VehicleClass.pedestrian;
}

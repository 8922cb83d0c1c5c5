// What follows from a road user's class, not from its kind: a SUMO file may give any class any shape.
import { type ClassMask, VehicleClass } from "../network/vehicle-class.ts";

const KERB_RIDERS: ClassMask = VehicleClass.bicycle;

/** A way that is open to these alone carries nothing as wide as a car. */
export const NARROW_CLASSES: ClassMask =
  VehicleClass.bicycle | VehicleClass.scooter | VehicleClass.pedestrian | VehicleClass.wheelchair;

/** It prefers the outermost lane, and keeps to that lane's outer edge. */
export function ridesAtKerb(vehicleClass: ClassMask): boolean {
  return (vehicleClass & KERB_RIDERS) !== 0;
}

/** Its trips are walks, along pavements and over crossings. */
export function goesOnFoot(vehicleClass: ClassMask): boolean {
  return vehicleClass === VehicleClass.pedestrian;
}

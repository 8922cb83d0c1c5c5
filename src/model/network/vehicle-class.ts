/** SUMO's vehicle classes, one bit each. Those that never use a street share the last. */
const CLASS_NAMES = [
  "private",
  "emergency",
  "authority",
  "army",
  "vip",
  "pedestrian",
  "passenger",
  "hov",
  "taxi",
  "bus",
  "coach",
  "delivery",
  "truck",
  "trailer",
  "motorcycle",
  "moped",
  "bicycle",
  "evehicle",
  "tram",
  "rail_urban",
  "rail",
  "rail_electric",
  "rail_fast",
  "subway",
  "wheelchair",
  "scooter",
  "custom1",
  "custom2",
  "ship",
  "offStreet",
] as const;

export type VehicleClassName = (typeof CLASS_NAMES)[number] | "ignoring";
/** A set of `VehicleClass` bits. */
export type ClassMask = number;

export const VehicleClass = {
  ignoring: 0,
  ...Object.fromEntries(CLASS_NAMES.map((name, bit) => [name, 1 << bit])),
} as Readonly<Record<VehicleClassName, ClassMask>>;

export const ALL_CLASSES: ClassMask = (1 << CLASS_NAMES.length) - 1;

/** Class `ignoring` has no bit, and so may go anywhere. */
export function permits(allowed: ClassMask, vehicleClass: ClassMask): boolean {
  return (allowed & vehicleClass) === vehicleClass;
}

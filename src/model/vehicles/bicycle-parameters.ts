/** m/s². */
export const GRAVITY = 9.81;

/** A wheel: metres, kilograms, and moments of inertia about a diameter and about the axle in kg m². */
export interface Wheel {
  radius: number;
  mass: number;
  ixx: number;
  iyy: number;
}

/** A rigid part. Its centre is `x` metres ahead of the rear contact point and `z` metres below it, so `z` is negative. */
export interface RigidPart {
  x: number;
  z: number;
  mass: number;
  ixx: number;
  iyy: number;
  izz: number;
  ixz: number;
}

export interface BicycleParameters {
  /** Metres. */
  wheelbase: number;
  trail: number;
  /** Radians from the vertical. */
  steerAxisTilt: number;
  rearWheel: Wheel;
  /** With the rider. */
  frame: RigidPart;
  /** With the handlebar. */
  fork: RigidPart;
  frontWheel: Wheel;
  /** Watts at the pedals, at full effort. */
  maxPower: number;
  /** Drag coefficient times frontal area, in m². */
  dragArea: number;
  rollingResistance: number;
  /** m/s² at full braking. */
  maxBraking: number;
}

/** The benchmark bicycle of Meijaard, Papadopoulos, Ruina and Schwab (2007), with an upright town rider. */
export const BENCHMARK_BICYCLE: BicycleParameters = {
  wheelbase: 1.02,
  trail: 0.08,
  steerAxisTilt: Math.PI / 10,
  rearWheel: { radius: 0.3, mass: 2, ixx: 0.0603, iyy: 0.12 },
  frame: { x: 0.3, z: -0.9, mass: 85, ixx: 9.2, iyy: 11, izz: 2.8, ixz: 2.4 },
  fork: { x: 0.9, z: -0.7, mass: 4, ixx: 0.05892, iyy: 0.06, izz: 0.00708, ixz: -0.00756 },
  frontWheel: { radius: 0.35, mass: 3, ixx: 0.1405, iyy: 0.28 },
  maxPower: 300,
  dragArea: 0.55,
  rollingResistance: 0.006,
  maxBraking: 5,
};

/** Metres from the rear contact point to the front of the front tyre. */
export function rearToFront({ wheelbase, frontWheel }: BicycleParameters): number {
  return wheelbase + frontWheel.radius;
}

import { clamp } from "../../base/geometry/scalar.ts";
import { type BicycleParameters, GRAVITY, type Motor } from "../../model/vehicles/bicycle-parameters.ts";
import type { Turning } from "../../model/vehicles/kind.ts";
import { KINDS } from "../../model/vehicles/kinds.ts";

/** m/s. Drag keeps a bicycle below it on any road. */
export const TOP_SPEED = 25;
/** kg/m³, at sea level and 15 °C. */
const AIR_DENSITY = 1.225;
/** m/s and m/s²: a rider who walks the bicycle back, or a car that reverses with care. */
const BACKING_SPEED = 1.2;
const BACKING_ACCELERATION = 1.5;
/** m/s below its limit from which a motor eases off. */
const MOTOR_FADE = 0.3;

/** What speeds a bicycle or a car up, slows it down and limits its turns. All in SI units. */
export interface Drive extends Turning {
  mass: number;
  inertialMass: number;
  maxPower: number;
  motor?: Motor;
  /** What legs or tyres can give at low speed, where power alone would set no limit. */
  maxForce: number;
  dragArea: number;
  rollingResistance: number;
  maxBraking: number;
  topSpeed: number;
}

export const CAR_DRIVE: Drive = {
  mass: 1400,
  inertialMass: 1450,
  maxPower: 70_000,
  maxForce: 4500,
  dragArea: 0.7,
  rollingResistance: 0.012,
  maxBraking: 8,
  topSpeed: 55,
  ...KINDS.car.ridden.turning,
};

interface Bicycle extends Pick<Drive, "mass" | "inertialMass"> {
  parameters: BicycleParameters;
  turning: Turning;
}

export function bicycleDrive({ parameters, turning, mass, inertialMass }: Bicycle): Drive {
  const { maxPower, motor, dragArea, rollingResistance, maxBraking } = parameters;
  return {
    mass,
    inertialMass,
    maxPower,
    motor,
    maxForce: 0.22 * mass * GRAVITY,
    dragArea,
    rollingResistance,
    maxBraking,
    topSpeed: TOP_SPEED,
    ...turning,
  };
}

/** Watts of legs and motor together. */
export function fullPower({ maxPower, motor }: Drive, speed: number): number {
  if (!motor) return maxPower;
  return maxPower * (Number(motor.isPedalled) + motor.gain * clamp((motor.limit - speed) / MOTOR_FADE, 0, 1));
}

/** m/s² at full power, before any resistance. */
export function fullThrust(drive: Drive, speed: number): number {
  return Math.min(drive.maxForce, fullPower(drive, speed) / Math.max(speed, 1e-3)) / drive.inertialMass;
}

/** kg/m: the air's force over the speed squared. */
export function airResistance({ dragArea }: Drive): number {
  return 0.5 * AIR_DENSITY * dragArea;
}

/** m/s² lost to the air, the tyres and the slope. */
export function resistance(drive: Drive, speed: number, pitch: number): number {
  const drag = airResistance(drive) * speed * speed;
  const weight = drive.mass * GRAVITY * (drive.rollingResistance * Math.cos(pitch) + Math.sin(pitch));
  return (drag + weight) / drive.inertialMass;
}

/** Nobody rolls back down a hill: only negative power, asked for at a standstill, goes backwards. */
export function nextSpeed(
  drive: Drive,
  speed: number,
  pitch: number,
  power: number,
  brake: number,
  dt: number,
): number {
  if (speed <= 0 && power < 0) return Math.max(speed - BACKING_ACCELERATION * dt, power * BACKING_SPEED);
  if (speed < 0) return Math.min(0, speed + drive.maxBraking * dt);
  const thrust = Math.max(power, 0) * fullThrust(drive, speed);
  const acceleration = thrust - resistance(drive, speed, pitch) - brake * drive.maxBraking;
  return Math.min(Math.max(0, speed + acceleration * dt), drive.topSpeed);
}

/** The curvature, in 1/m, that full steering asks for. It falls with speed, so that a key is never too much. */
export function fullCurvature(drive: Turning, speed: number): number {
  return Math.min(drive.maxCurvature, drive.maxLateralAcceleration / (speed * speed));
}

import { hasComponent } from "bitecs";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { clamp } from "../../base/geometry/scalar.ts";
import { type DeviceReport, inputsWithoutPedals, type Measured, type RoadLoad } from "../../model/devices/report.ts";
import { riderOf } from "../world/road-users.ts";
import type { World } from "../world/world.ts";
import { airResistance, type Drive, fullPower, nextSpeed, resistance } from "./drive.ts";
import { driveOf } from "./handling.ts";
import { realBicycle } from "./real-bicycle.ts";

interface LabDevices {
  /** The host keeps these two up to date. */
  report?: DeviceReport;
  measured: Measured;
  /** What of `measured` counted in this tick. */
  taken?: Measured;
  /** Those that this ride shows. */
  statusNames: string[];
}

/** The devices that the rider's page reads: a trainer, sensors and calibrated controllers. */
export const labDevices = defineResource((_: World): LabDevices => ({ measured: {}, statusNames: [] }));

/** Seconds. A trainer may report only once a second, and its steps would jolt the picture. */
const WHEEL_LAG = 0.25;
/** m/s within which the wheel's speed is taken as it is, so that a bicycle comes to a true stop. */
const NEAR_ENOUGH = 0.02;

/** Only then do a trainer, a power meter or a wheel's sensor drive it. */
export function hasPedals(world: World, rider: Entity): boolean {
  return hasComponent(world, rider, world.components.Bicycle) && driveOf(world, rider).motor?.isPedalled !== false;
}

/** By the autopilot, or by a real bicycle's own model. */
export function isMovedElsewhere(world: World, rider: Entity): boolean {
  const { link } = realBicycle(world);
  return world.settings.autopilot || (link !== undefined && !hasComponent(world, rider, world.components.Stand));
}

/** The names of the devices that now steer, drive or brake this rider. */
export function ridingDevices(world: World): string[] {
  const [{ report }, rider] = [labDevices(world), riderOf(world)];
  if (!report || rider === undefined || isMovedElsewhere(world, rider)) return [];
  return hasPedals(world, rider) ? report.inputs : inputsWithoutPedals(report);
}

/** A motor adds its multiple of the measured watts, and never more than its own power. */
function pedalledWith(drive: Drive, watts: number): Drive {
  const { motor, maxPower } = drive;
  const gainShare = watts > maxPower ? maxPower / watts : 1;
  return { ...drive, maxPower: Math.max(watts, 0), motor: motor && { ...motor, gain: motor.gain * gainShare } };
}

/** A real wheel has no motor, so the trainer leaves out the share of the road that a motor would take. */
export function loadOnLegs(drive: Drive, speed: number, pitch: number, watts = 0): RoadLoad {
  const pedalled = pedalledWith(drive, Math.max(watts, 1));
  const share = resistance(drive, speed, pitch) > 0 ? pedalled.maxPower / fullPower(pedalled, speed) : 1;
  return {
    grade: share * Math.tan(pitch),
    rollingResistance: share * drive.rollingResistance,
    airResistance: share * airResistance(drive),
  };
}

export function isCoasting({ power, cadence }: Measured): boolean {
  return (power !== undefined || cadence !== undefined) && (power ?? 0) <= 0 && !cadence;
}

/**
 * Follows a real wheel. A lever need not brake that wheel, which then spins on: only pedalling or a slope takes the
 * bicycle back up to its speed.
 */
export function speedByWheel(
  drive: Drive,
  speed: number,
  pitch: number,
  wheel: { speed: number; isCoasting: boolean },
  brake: number,
  dt: number,
): number {
  const gap = wheel.speed - speed;
  const step = Math.abs(gap) < NEAR_ENOUGH ? gap : (gap * dt) / WHEEL_LAG;
  const gain = wheel.isCoasting ? Math.max(0, -resistance(drive, speed, pitch)) : Number.POSITIVE_INFINITY;
  const most = brake > 0 ? -brake * drive.maxBraking : gain;
  return clamp(speed + Math.min(step, most * dt), 0, drive.topSpeed);
}

export function speedByPower(
  drive: Drive,
  speed: number,
  pitch: number,
  watts: number,
  brake: number,
  dt: number,
): number {
  return nextSpeed(pedalledWith(drive, watts), speed, pitch, 1, brake, dt);
}

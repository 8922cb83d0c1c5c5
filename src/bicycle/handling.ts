import { hasComponent } from "bitecs";
import type { Entity } from "../ecs/world.ts";
import { clamp } from "../geometry/scalar.ts";
import type { World } from "../simulation/world.ts";
import { bicycleModels } from "./bicycle-model.ts";
import { bicycleDrive, CAR_DRIVE, type Drive, fullCurvature, fullThrust, resistance } from "./drive.ts";

export function driveOf(world: World, entity: Entity): Drive {
  const { Bicycle } = world.components;
  return hasComponent(world, entity, Bicycle) ? bicycleDrive(bicycleModels(world)[Bicycle.model[entity]]) : CAR_DRIVE;
}

/**
 * Sets the controls that give an acceleration (m/s²) and a curvature of the rear wheel's path (1/m, positive to the
 * left), as far as the bicycle or car can.
 */
export function controlsFor(world: World, entity: Entity, wanted: { curvature: number; acceleration: number }): void {
  const { Controls, Motion, Pose } = world.components;
  const drive = driveOf(world, entity);
  const speed = Motion.speed[entity];
  const effort = wanted.acceleration + resistance(drive, speed, Pose.pitch[entity]);
  Controls.power[entity] = clamp(effort / fullThrust(drive, speed), 0, 1);
  Controls.brake[entity] = clamp(-effort / drive.maxBraking, 0, 1);
  Controls.steer[entity] = clamp(wanted.curvature / fullCurvature(drive, speed), -1, 1);
}

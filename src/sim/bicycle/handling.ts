import { hasComponent } from "bitecs";
import type { Entity } from "../../base/ecs/world.ts";
import { clamp } from "../../base/geometry/scalar.ts";
import type { World } from "../world/world.ts";
import { bicycleModels } from "./bicycle-model.ts";
import { bicycleDrive, CAR_DRIVE, type Drive, fullCurvature, fullThrust, resistance } from "./drive.ts";

export function driveOf(world: World, entity: Entity): Drive {
  const { Bicycle } = world.components;
  return hasComponent(world, entity, Bicycle) ? bicycleDrive(bicycleModels(world)[Bicycle.model[entity]]) : CAR_DRIVE;
}

export interface Wish {
  /** Of the rear wheel's path, in 1/m, positive to the left. */
  curvature: number;
  /** m/s². */
  acceleration: number;
  /** Back up, in place of the acceleration. */
  backs?: boolean;
}

/** Sets the controls that fulfil a wish, as far as the bicycle or car can. */
export function controlsFor(world: World, entity: Entity, wanted: Wish): void {
  const { Controls, Motion, Pose } = world.components;
  const drive = driveOf(world, entity);
  const speed = Motion.speed[entity];
  const effort = wanted.acceleration + resistance(drive, speed, Pose.pitch[entity]);
  Controls.power[entity] = wanted.backs ? -1 : clamp(effort / fullThrust(drive, speed), 0, 1);
  Controls.brake[entity] = clamp(-effort / drive.maxBraking, 0, 1);
  Controls.steer[entity] = clamp(wanted.curvature / fullCurvature(drive, speed), -1, 1);
}

import { hasComponent } from "bitecs";
import type { Entity } from "../../base/ecs/world.ts";
import { clamp } from "../../base/geometry/scalar.ts";
import { KINDS } from "../../model/vehicles/kinds.ts";
import type { World } from "../world/world.ts";
import { bicycleModels } from "./bicycle-model.ts";
import { CAR_DRIVE, type Drive, fullCurvature, fullThrust, resistance } from "./drive.ts";
import { effortOnFoot } from "./walking.ts";

export function driveOf(world: World, entity: Entity): Drive {
  const { Bicycle } = world.components;
  return hasComponent(world, entity, Bicycle) ? bicycleModels(world)[Bicycle.model[entity]].drive : CAR_DRIVE;
}

export interface Wish {
  /** Of the rear wheel's path, in 1/m, positive to the left. */
  curvature: number;
  /** m/s². */
  acceleration: number;
  /** Back up, in place of the acceleration. */
  backs?: boolean;
}

/** `effort` is in m/s². Beyond a motor's limit there may be no thrust to divide by. */
function effortOnWheels(drive: Drive, speed: number, effort: number): { power: number; brake: number } {
  const power = effort > 0 ? Math.min(effort / fullThrust(drive, speed), 1) : 0;
  return { power, brake: clamp(-effort / drive.maxBraking, 0, 1) };
}

/** Sets the controls that fulfil a wish, as far as the vehicle or the legs can. */
export function controlsFor(world: World, entity: Entity, wanted: Wish): void {
  const { Controls, Motion, OnFoot, Pose } = world.components;
  const drive = hasComponent(world, entity, OnFoot) ? undefined : driveOf(world, entity);
  const speed = Motion.speed[entity];
  const { power, brake } = drive
    ? effortOnWheels(drive, speed, wanted.acceleration + resistance(drive, speed, Pose.pitch[entity]))
    : effortOnFoot(OnFoot.pace[entity], speed, wanted.acceleration);
  Controls.power[entity] = wanted.backs ? -1 : power;
  Controls.brake[entity] = brake;
  Controls.steer[entity] = clamp(
    wanted.curvature / fullCurvature(drive ?? KINDS.pedestrian.ridden.turning, speed),
    -1,
    1,
  );
}

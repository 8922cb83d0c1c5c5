import { defineResource } from "../../../base/ecs/world.ts";
import type { World } from "../../world/world.ts";
import { steerForce, teleport, vOmega, waypoint } from "./actuators.ts";
import { geodetic, ned, poseNoise, utm } from "./modifiers.ts";
import { gps, odometry, pose, velocity } from "./motion-sensors.ts";
import { alias } from "./overlays.ts";
import type { ActuatorType, ModifierType, OverlayType, SensorType } from "./parts.ts";
import { collision, laserScanner, proximity } from "./range-sensors.ts";

/** Every type of part, by the name that a scenario gives it. */
export interface Registry {
  sensor: Map<string, SensorType>;
  actuator: Map<string, ActuatorType>;
  modifier: Map<string, ModifierType>;
  overlay: Map<string, OverlayType>;
}

export function builtInTypes(): Registry {
  const byName = <Type>(types: Record<string, Type>): Map<string, Type> => new Map(Object.entries(types));
  return {
    sensor: byName({ pose, velocity, odometry, gps, proximity, laser_scanner: laserScanner, collision }),
    actuator: byName({ v_omega: vOmega, steer_force: steerForce, waypoint, teleport }),
    modifier: byName({ pose_noise: poseNoise, ned, utm, geodetic }),
    overlay: byName({ alias }),
  };
}

/** Plugins add to it before the world starts. */
export const registry = defineResource((_: World) => builtInTypes());

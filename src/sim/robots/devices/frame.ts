import type { Entity } from "../../../base/ecs/world.ts";
import { clamp } from "../../../base/geometry/scalar.ts";
import type { RobotPose } from "../../../model/scenario/robots.ts";
import type { World } from "../../world/world.ts";

// Robotics' axes: x forward, y left, z up, with right-handed angles. So positive pitch is nose down and positive roll
// leans right, both against the simulation's own signs.

export type Vector = [x: number, y: number, z: number];
/** Three rows. Its columns are the turned axes. */
export type Rotation = [Vector, Vector, Vector];

export function rotationOf({ yaw, pitch, roll }: Pick<RobotPose, "yaw" | "pitch" | "roll">): Rotation {
  const [cy, sy, cp, sp, cr, sr] = [yaw, pitch, roll].flatMap((angle) => [Math.cos(angle), Math.sin(angle)]);
  return [
    [cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr],
    [sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr],
    [-sp, cp * sr, cp * cr],
  ];
}

export function rotate(rotation: Rotation, [x, y, z]: Vector): Vector {
  return rotation.map((row) => row[0] * x + row[1] * y + row[2] * z) as Vector;
}

export function inverted(rotation: Rotation): Rotation {
  return [0, 1, 2].map((column) => rotation.map((row) => row[column])) as Rotation;
}

function turnedBy(outer: Rotation, inner: RobotPose): Pick<RobotPose, "yaw" | "pitch" | "roll"> {
  const [forward, left, up] = inverted(rotationOf(inner)).map((axis) => rotate(outer, axis));
  return {
    yaw: Math.atan2(forward[1], forward[0]),
    pitch: Math.asin(clamp(-forward[2], -1, 1)),
    roll: Math.atan2(left[2], up[2]),
  };
}

/** `local`, which is given in the frame of `base`, in the frame that `base` is given in. */
export function compose(base: RobotPose, local: RobotPose): RobotPose {
  const rotation = rotationOf(base);
  const [x, y, z] = rotate(rotation, [local.x, local.y, local.z]);
  return { x: base.x + x, y: base.y + y, z: base.z + z, ...turnedBy(rotation, local) };
}

/** `pose` as seen from `base`. */
export function relativeTo(base: RobotPose, pose: RobotPose): RobotPose {
  const back = inverted(rotationOf(base));
  const [x, y, z] = rotate(back, [pose.x - base.x, pose.y - base.y, pose.z - base.z]);
  return { x, y, z, ...turnedBy(back, pose) };
}

export function quaternionOf({ yaw, pitch, roll }: RobotPose): [x: number, y: number, z: number, w: number] {
  const [cy, sy, cp, sp, cr, sr] = [yaw, pitch, roll].flatMap((angle) => [Math.cos(angle / 2), Math.sin(angle / 2)]);
  return [
    sr * cp * cy - cr * sp * sy,
    cr * sp * cy + sr * cp * sy,
    cr * cp * sy - sr * sp * cy,
    cr * cp * cy + sr * sp * sy,
  ];
}

export function poseOf({ components: { Pose, Steering } }: World, user: Entity): RobotPose {
  const [x, y, z] = [Pose.x[user], Pose.y[user], Pose.z[user]];
  return { x, y, z, yaw: Pose.heading[user], pitch: -Pose.pitch[user], roll: -Steering.lean[user] };
}

export function mountOf({ components: { Mount } }: World, device: Entity): RobotPose {
  const [x, y, z] = [Mount.x[device], Mount.y[device], Mount.z[device]];
  return { x, y, z, yaw: Mount.yaw[device], pitch: Mount.pitch[device], roll: Mount.roll[device] };
}

export function devicePose(world: World, device: Entity): RobotPose {
  return compose(poseOf(world, world.components.Device.robot[device]), mountOf(world, device));
}

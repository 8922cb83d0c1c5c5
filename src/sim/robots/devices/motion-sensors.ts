import { defineResource, type Entity } from "../../../base/ecs/world.ts";
import { wrapAngle } from "../../../base/geometry/angles.ts";
import { geoProjection } from "../../../model/network/projection.ts";
import { PART_TYPES } from "../../../model/robots/part-types.ts";
import type { World } from "../../world/world.ts";
import { devicePose, inverted, poseOf, relativeTo, rotate, rotationOf, type Vector } from "./frame.ts";
import { type Device, sensorType } from "./parts.ts";

/** Metres and radians in one tick. More is a robot put somewhere else, which has no velocity. */
const LEAP = { distance: 1.5, turn: 0.25 };

export const worldProjection = defineResource((world: World) => geoProjection(world.scenario.network.geo));

/** Makes the robot's present pose the one that its next rates are measured from. */
export function rememberPose(world: World, robot: Entity): void {
  const { Robot } = world.components;
  const { x, y, z, roll, pitch, yaw } = poseOf(world, robot);
  [Robot.lastX[robot], Robot.lastY[robot], Robot.lastZ[robot]] = [x, y, z];
  [Robot.lastRoll[robot], Robot.lastPitch[robot], Robot.lastYaw[robot]] = [roll, pitch, yaw];
}

/** Takes rates from what the robot did, so that they are true whatever moved or stopped it. */
export function measureRates(world: World, robot: Entity, dt: number): void {
  const { Robot } = world.components;
  const { x, y, z, roll, pitch, yaw } = poseOf(world, robot);
  const moved = [x - Robot.lastX[robot], y - Robot.lastY[robot], z - Robot.lastZ[robot]];
  const turned = [roll - Robot.lastRoll[robot], pitch - Robot.lastPitch[robot], wrapAngle(yaw - Robot.lastYaw[robot])];
  const perSecond = Math.hypot(...moved) > LEAP.distance || Math.abs(turned[2]) > LEAP.turn ? 0 : 1 / dt;
  [Robot.vx[robot], Robot.vy[robot], Robot.vz[robot]] = moved.map((metres) => metres * perSecond);
  [Robot.rollRate[robot], Robot.pitchRate[robot], Robot.yawRate[robot]] = turned.map((angle) => angle * perSecond);
  rememberPose(world, robot);
}

/** Of the sensor: along the world's axes, along its own, and about its own. */
function velocities(
  world: World,
  { entity, robot }: Device<unknown>,
): Record<"overGround" | "linear" | "angular", Vector> {
  const { Robot } = world.components;
  const [base, sensor] = [poseOf(world, robot), devicePose(world, entity)];
  const [cos, sin, level] = [Math.cos(base.yaw), Math.sin(base.yaw), Math.cos(base.pitch)];
  const [rollRate, pitchRate] = [Robot.rollRate[robot], Robot.pitchRate[robot]];
  const spin: Vector = [
    rollRate * cos * level - pitchRate * sin,
    rollRate * sin * level + pitchRate * cos,
    Robot.yawRate[robot] - rollRate * Math.sin(base.pitch),
  ];
  const arm = [sensor.x - base.x, sensor.y - base.y, sensor.z - base.z];
  const overGround: Vector = [
    Robot.vx[robot] + spin[1] * arm[2] - spin[2] * arm[1],
    Robot.vy[robot] + spin[2] * arm[0] - spin[0] * arm[2],
    Robot.vz[robot] + spin[0] * arm[1] - spin[1] * arm[0],
  ];
  const back = inverted(rotationOf(sensor));
  return { overGround, linear: rotate(back, overGround), angular: rotate(back, spin) };
}

export const pose = sensorType({
  ...PART_TYPES.sensor.pose,
  read: (world, { entity }) => ({ ...devicePose(world, entity) }),
});

export const velocity = sensorType({
  ...PART_TYPES.sensor.velocity,
  read(world, device) {
    const { overGround, linear, angular } = velocities(world, device);
    return { linear_velocity: linear, angular_velocity: angular, world_linear_velocity: overGround };
  },
});

export const odometry = sensorType({
  ...PART_TYPES.sensor.odometry,
  read(world, device) {
    const { linear, angular } = velocities(world, device);
    const [[vx, vy, vz], [wx, wy, wz]] = [linear, angular];
    return { ...relativeTo(device.origin, devicePose(world, device.entity)), vx, vy, vz, wx, wy, wz };
  },
});

export const gps = sensorType({
  ...PART_TYPES.sensor.gps,
  read(world, device) {
    const { x, y, z } = devicePose(world, device.entity);
    const place = device.properties.level === "raw" && worldProjection(world)?.toLonLat(x, y);
    if (!place) return { x, y, z };
    return { longitude: place.lon, latitude: place.lat, altitude: z, velocity: velocities(world, device).overGround };
  },
});

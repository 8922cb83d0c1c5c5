import { addComponent, hasComponent, removeComponent } from "bitecs";
import { WaypointStatus } from "../../../../components/robot.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { wrapAngle } from "../../../base/geometry/angles.ts";
import { clamp } from "../../../base/geometry/scalar.ts";
import { CAR_WHEELBASE } from "../../../model/vehicles/car-parameters.ts";
import { bicycleModels } from "../../bicycle/bicycle-model.ts";
import { leanIntoTurn } from "../../bicycle/bicycle-motion.ts";
import { fullCurvature, fullThrust } from "../../bicycle/drive.ts";
import { driveOf } from "../../bicycle/handling.ts";
import { roll } from "../../bicycle/rolling.ts";
import { placeRidden } from "../../bicycle/spawn.ts";
import type { World } from "../../world/world.ts";

interface Twist {
  v: number;
  w: number;
}

/** Radians per second: at most, and for each radian that the goal lies off the heading. */
const WAYPOINT_TURN = { most: 1.5, gain: 4 };
const MAX_SHOWN_STEER = 0.6;

function distanceToWaypoint({ components: { Pose, Waypoint } }: World, robot: Entity): number {
  return Math.hypot(Waypoint.x[robot] - Pose.x[robot], Waypoint.y[robot] - Pose.y[robot]);
}

/** It slows until it could turn onto the goal in the way that is left, so it never circles it. */
function towardsWaypoint(world: World, robot: Entity, dt: number): Twist {
  const { Pose, Waypoint } = world.components;
  const distance = distanceToWaypoint(world, robot);
  const bearing = Math.atan2(Waypoint.y[robot] - Pose.y[robot], Waypoint.x[robot] - Pose.x[robot]);
  const off = wrapAngle(bearing - Pose.heading[robot]);
  const turnable = (WAYPOINT_TURN.most * distance) / (2 * Math.abs(Math.sin(off)) + 1e-9);
  return {
    v: Math.min(Waypoint.speed[robot] * Math.max(0, Math.cos(off)), turnable, distance / dt),
    w: clamp(off * WAYPOINT_TURN.gain, -WAYPOINT_TURN.most, WAYPOINT_TURN.most),
  };
}

/** A waypoint on its way goes before a twist. Undefined if neither asks for any motion. */
function wantedTwist(world: World, robot: Entity, dt: number): Twist | undefined {
  const { Twist, Waypoint } = world.components;
  if (Waypoint.status[robot] === WaypointStatus.Transit) {
    if (distanceToWaypoint(world, robot) > Waypoint.tolerance[robot]) return towardsWaypoint(world, robot, dt);
    Waypoint.status[robot] = WaypointStatus.Arrived;
  }
  return Twist.v[robot] === 0 && Twist.w[robot] === 0 ? undefined : { v: Twist.v[robot], w: Twist.w[robot] };
}

function followTwist(world: World, robot: Entity, { v, w }: Twist, dt: number): void {
  const { Bicycle, Motion, Steering } = world.components;
  Motion.speed[robot] = v;
  roll(world, robot, 0, v, w * dt, dt);
  const model = hasComponent(world, robot, Bicycle) ? bicycleModels(world)[Bicycle.model[robot]] : undefined;
  const steer = w === 0 ? 0 : Math.atan((w / v) * (model ? 1 / model.turnRate : CAR_WHEELBASE));
  Steering.steer[robot] = clamp(steer, -MAX_SHOWN_STEER, MAX_SHOWN_STEER);
  if (model) leanIntoTurn(world, robot, model, dt);
}

/** Upright too: balancing it back would turn it a little. */
export function halt(world: World, robot: Entity): void {
  const { x, y, z, heading } = world.components.Pose;
  placeRidden(world, robot, { x: x[robot], y: y[robot], z: z[robot], heading: heading[robot], speed: 0 });
}

/** Turns newtons and a steer angle into the controls that give them, as far as the vehicle can. */
export function applySteerForce(world: World, robot: Entity): void {
  const { Bicycle, Controls, Motion, SteerForce } = world.components;
  const drive = driveOf(world, robot);
  const speed = Motion.speed[robot];
  const curvature = hasComponent(world, robot, Bicycle)
    ? SteerForce.steer[robot] * bicycleModels(world)[Bicycle.model[robot]].turnRate
    : Math.tan(SteerForce.steer[robot]) / CAR_WHEELBASE;
  const thrust = SteerForce.thrust[robot] / drive.inertialMass;
  const braking = SteerForce.brake[robot] / drive.inertialMass + (speed > 0 ? Math.max(-thrust, 0) : 0);
  Controls.power[robot] = clamp(thrust / fullThrust(drive, speed), -1, 1);
  Controls.brake[robot] = clamp(braking / drive.maxBraking, 0, 1);
  Controls.steer[robot] = clamp(curvature / fullCurvature(drive, speed), -1, 1);
}

/** Moves a robot as its actuators last asked. Where they ask nothing, physics and a person at the keys have it. */
export function driveRobot(world: World, robot: Entity, dt: number): void {
  const { Commanded, SteerForce } = world.components;
  const twist = wantedTwist(world, robot, dt);
  if (twist) {
    addComponent(world, robot, Commanded);
    followTwist(world, robot, twist, dt);
    return;
  }
  if (hasComponent(world, robot, Commanded)) {
    removeComponent(world, robot, Commanded);
    halt(world, robot);
  }
  if (SteerForce.steer[robot] || SteerForce.thrust[robot] || SteerForce.brake[robot]) applySteerForce(world, robot);
}

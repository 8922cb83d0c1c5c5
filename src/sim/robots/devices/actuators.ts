import { hasComponent } from "bitecs";
import * as z from "zod";
import { WaypointStatus } from "../../../../components/robot.ts";
import { attach, type Entity } from "../../../base/ecs/world.ts";
import { wrapAngle } from "../../../base/geometry/angles.ts";
import { PART_TYPES } from "../../../model/robots/part-types.ts";
import type { RobotPose } from "../../../model/scenario/robots.ts";
import type { World } from "../../world/world.ts";
import { applySteerForce } from "./driving.ts";
import { poseOf } from "./frame.ts";
import { rememberPose } from "./motion-sensors.ts";
import type { ActuatorType, Device } from "./parts.ts";
import { coordinate, LATER, service } from "./service.ts";

const speed = z.number().min(-100).max(100);
const turnRate = z.number().min(-20).max(20);
const newtons = z.number().min(-1e6).max(1e6);

/** Puts a road user somewhere. Height and tilt are then up to the ground and its physics again, unless they are off. */
export function moveTo(world: World, user: Entity, pose: Partial<RobotPose>): void {
  const { Pose, Steering, Robot, Frozen } = world.components;
  const { x, y, z, roll, pitch, yaw } = { ...poseOf(world, user), ...pose };
  [Pose.x[user], Pose.y[user], Pose.z[user], Pose.heading[user]] = [x, y, z, wrapAngle(yaw)];
  if (hasComponent(world, user, Frozen))
    [Pose.pitch[user], Steering.lean[user]] = [-wrapAngle(pitch), -wrapAngle(roll)];
  if (hasComponent(world, user, Robot)) rememberPose(world, user);
}

const twist = { v: speed, w: turnRate };
const twistCommand = z.object(twist).partial();

export const vOmega: ActuatorType = {
  ...PART_TYPES.actuator.v_omega,
  obey(world, { robot }, command) {
    const { Twist } = world.components;
    const { v = Twist.v[robot], w = Twist.w[robot] } = twistCommand.parse(command);
    attach(world, robot, Twist, { v, w });
  },
  services: (world, device) => ({
    set_speed: service(twist, (command) => vOmega.obey(world, device, command)),
    stop: service({}, () => vOmega.obey(world, device, { v: 0, w: 0 })),
  }),
};

const steerForceCommand = z
  .object({ steer: z.number().min(-1.5).max(1.5), force: newtons, brake: newtons.min(0) })
  .partial();

export const steerForce: ActuatorType = {
  ...PART_TYPES.actuator.steer_force,
  obey(world, { robot }, command) {
    const { SteerForce } = world.components;
    const given = steerForceCommand.parse(command);
    const {
      steer = SteerForce.steer[robot],
      force = -SteerForce.thrust[robot],
      brake = SteerForce.brake[robot],
    } = given;
    // As in MORSE, a negative force drives forward.
    attach(world, robot, SteerForce, { steer, thrust: -force, brake });
    applySteerForce(world, robot);
  },
  services: () => ({}),
};

const destination = {
  x: coordinate,
  y: coordinate,
  z: coordinate,
  tolerance: z.number().min(0).default(0.5),
  speed: speed.gt(0).default(1),
};
const waypointCommand = z.object({ ...destination, z: coordinate.optional() });
/** Metres. Floating point would never meet a tolerance of 0. */
const LEAST_TOLERANCE = 1e-3;

function statusName({ components: { Waypoint } }: World, robot: Entity): string | undefined {
  return Object.entries(WaypointStatus).find(([, code]) => code === Waypoint.status[robot])?.[0];
}

export const waypoint: ActuatorType = {
  ...PART_TYPES.actuator.waypoint,
  obey(world, device, command) {
    const { Twist, Waypoint } = world.components;
    const { x, y, tolerance, speed } = waypointCommand.parse(command);
    device.call?.settle("PREEMPTED", "a newer destination was set");
    device.call = undefined;
    const goal = { x, y, tolerance: Math.max(tolerance, LEAST_TOLERANCE), speed, status: WaypointStatus.Transit };
    attach(world, device.robot, Waypoint, goal);
    // It stands still at the goal, rather than take up an earlier twist.
    attach(world, device.robot, Twist, { v: 0, w: 0 });
  },
  services(world, device) {
    const { Waypoint } = world.components;
    const change = (from: number, to: number): string | undefined => {
      if (Waypoint.status[device.robot] === from) Waypoint.status[device.robot] = to;
      return statusName(world, device.robot);
    };
    return {
      goto: service(destination, (command, call) => {
        waypoint.obey(world, device, command);
        device.call = call;
        return LATER;
      }),
      setdest: service(destination, (command) => {
        waypoint.obey(world, device, command);
        return true;
      }),
      stop: service({}, () => change(WaypointStatus.Transit, WaypointStatus.Stop)),
      resume: service({}, () => change(WaypointStatus.Stop, WaypointStatus.Transit)),
      get_status: service({}, () => statusName(world, device.robot)),
    };
  },
};

/** Answers a `goto` that has arrived, and stops for one that was cancelled. */
export function attendToGoto(world: World, device: Device): void {
  const { Waypoint } = world.components;
  if (!device.call) return;
  if (device.call.status !== "PENDING") Waypoint.status[device.robot] = WaypointStatus.Stop;
  else if (Waypoint.status[device.robot] === WaypointStatus.Arrived) device.call.settle("SUCCESS", "Arrived");
  else return;
  device.call = undefined;
}

const teleportCommand = z
  .object({ x: coordinate, y: coordinate, z: coordinate, roll: coordinate, pitch: coordinate, yaw: coordinate })
  .partial();
const offset = coordinate.default(0);

export const teleport: ActuatorType = {
  ...PART_TYPES.actuator.teleport,
  obey: (world, { robot }, command) => moveTo(world, robot, teleportCommand.parse(command)),
  services: (world, { robot }) => ({
    translate: service({ x: coordinate, y: offset, z: offset }, ({ x, y, z }) => {
      const now = poseOf(world, robot);
      moveTo(world, robot, { x: now.x + x, y: now.y + y, z: now.z + z });
    }),
    rotate: service({ roll: coordinate, pitch: offset, yaw: offset }, ({ roll, pitch, yaw }) => {
      const now = poseOf(world, robot);
      moveTo(world, robot, { roll: now.roll + roll, pitch: now.pitch + pitch, yaw: now.yaw + yaw });
    }),
  }),
};

import { addComponent, Or, query } from "bitecs";
import * as z from "zod";
import { attach, defineResource, type Entity } from "../../base/ecs/world.ts";
import { wrapAngle } from "../../base/geometry/angles.ts";
import { lerp } from "../../base/geometry/scalar.ts";
import { DEFAULT_VEHICLE } from "../../model/vehicles/equipment.ts";
import { spawnBody } from "../bicycle/spawn.ts";
import { removeRoadUser } from "../world/road-users.ts";
import type { World } from "../world/world.ts";
import { moveTo } from "./devices/actuators.ts";
import { fleet } from "./devices/fleet.ts";
import { poseOf } from "./devices/frame.ts";
import { objectName } from "./devices/range-sensors.ts";
import { vector } from "./devices/service.ts";

const nodePose = z.tuple([vector, vector]);
/** [x, y, z] and [roll, pitch, yaw]. */
export type NodePose = z.output<typeof nodePose>;

const MAX_ROBOTS_PER_MESSAGE = 1000;
const MAX_NAME_LENGTH = 200;
/** Metres. A longer way is a robot put somewhere else. */
const LEAP = 15;
/** Seconds. A pose that stays for longer is a robot that stands, not a node that is slow. */
const LONGEST_GAP = 0.5;

/** The finite poses in a node's or the server's object. */
export function posesIn(message: Record<string, unknown>): Map<string, NodePose> {
  const poses = new Map<string, NodePose>();
  for (const [name, value] of Object.entries(message).slice(0, MAX_ROBOTS_PER_MESSAGE)) {
    const { data } = nodePose.safeParse(value);
    if (data && name !== "__time" && name.length <= MAX_NAME_LENGTH) poses.set(name, data);
  }
  return poses;
}

export const nodeLink = defineResource((_: World) => ({
  isLinked: false,
  /** The other nodes' robots, as last heard of. A tick takes them. */
  heard: undefined as Map<string, NodePose> | undefined,
  remotes: new Map<string, Entity>(),
  /** A name that was heard of but is taken here. */
  clash: undefined as string | undefined,
}));

/** What this node tells the others: its robots, and its rider. */
export function ownPoses(world: World): [string, NodePose][] {
  const { Robot, Rider } = world.components;
  return Array.from(query(world, [Or(Robot, Rider)]), (entity) => {
    const { x, y, z, roll, pitch, yaw } = poseOf(world, entity);
    return [
      objectName(world, entity),
      [
        [x, y, z],
        [roll, pitch, yaw],
      ],
    ];
  });
}

function arrive(world: World, name: string, [[x, y, z], [, , yaw]]: NodePose): Entity {
  const { FreeMover, Remote } = world.components;
  const { vehicle = DEFAULT_VEHICLE, bicycle = world.scenario.rider.bicycle } =
    world.scenario.robots?.find((robot) => robot.name === name) ?? {};
  const entity = spawnBody(world, { name, vehicle, bicycle });
  addComponent(world, entity, FreeMover);
  attach(world, entity, Remote, { x, y, z, heading: yaw, changedAt: world.time, meanGap: 0.02 });
  moveTo(world, entity, { x, y, z, yaw });
  return entity;
}

function aim(world: World, entity: Entity, [[x, y, z], [roll, pitch, heading]]: NodePose): void {
  const { Remote, Pose, Steering } = world.components;
  Pose.pitch[entity] = -wrapAngle(pitch);
  Steering.lean[entity] = -wrapAngle(roll);
  if (x === Remote.x[entity] && y === Remote.y[entity] && z === Remote.z[entity] && heading === Remote.heading[entity])
    return;
  const gap = world.time - Remote.changedAt[entity];
  const meanGap = gap < LONGEST_GAP ? lerp(Remote.meanGap[entity], gap, 0.3) : Remote.meanGap[entity];
  attach(world, entity, Remote, { x, y, z, heading, changedAt: world.time, meanGap });
  if (Math.hypot(x - Pose.x[entity], y - Pose.y[entity]) > LEAP) moveTo(world, entity, { x, y, z, yaw: heading });
}

/** Brings, aims and removes remote robots, so that they are just those that were heard of. */
export function matchRemotes(world: World, heard: Map<string, NodePose>): void {
  const link = nodeLink(world);
  const { remotes } = link;
  link.clash = undefined;
  for (const [name, entity] of remotes) {
    if (heard.has(name)) continue;
    removeRoadUser(world, entity);
    remotes.delete(name);
  }
  for (const [name, pose] of heard) {
    const known = remotes.get(name);
    if (known !== undefined) aim(world, known, pose);
    else if (world.roadUsersByName.has(name) || fleet(world).robots.has(name)) link.clash = name;
    else remotes.set(name, arrive(world, name, pose));
  }
}

/** Glides towards the pose last heard of, over a little more than the time between two. */
export function glideRemote(world: World, entity: Entity, dt: number): void {
  const { Remote, Pose, Motion } = world.components;
  const left = Remote.changedAt[entity] + 0.02 + 1.25 * Remote.meanGap[entity] - world.time;
  const share = dt / Math.max(left, dt);
  const [dx, dy] = [(Remote.x[entity] - Pose.x[entity]) * share, (Remote.y[entity] - Pose.y[entity]) * share];
  Pose.x[entity] += dx;
  Pose.y[entity] += dy;
  Pose.z[entity] = lerp(Pose.z[entity], Remote.z[entity], share);
  Pose.heading[entity] = wrapAngle(
    Pose.heading[entity] + wrapAngle(Remote.heading[entity] - Pose.heading[entity]) * share,
  );
  Motion.speed[entity] = lerp(Motion.speed[entity], Math.hypot(dx, dy) / dt, 0.2);
}

import { Not, query } from "bitecs";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import type { Frame, FrameUser } from "../../model/frames/frame.ts";
import { occupancyOf } from "../../sim/demand/occupants.ts";
import { litDisplays } from "../../sim/world/display.ts";
import { riderOf, riderPlace } from "../../sim/world/road-users.ts";
import { NEAR_RANGE, type World } from "../../sim/world/world.ts";

/** The frame of this tick, until the host takes it. */
export const frameOutbox = defineResource((_: World): { frame?: ArrayBuffer } => ({}));

function frameUser(world: World, entity: Entity): FrameUser {
  const { RoadUser, Body, Pose, Motion, Steering, Lamps } = world.components;
  return {
    serial: RoadUser.serial[entity],
    shape: RoadUser.shape[entity],
    colour: RoadUser.colour[entity],
    signals: Lamps.signals[entity],
    length: Body.length[entity],
    width: Body.width[entity],
    height: Body.height[entity],
    x: Pose.x[entity],
    y: Pose.y[entity],
    z: Pose.z[entity],
    heading: Pose.heading[entity],
    pitch: Pose.pitch[entity],
    speed: Motion.speed[entity],
    acceleration: Motion.acceleration[entity],
    steer: Steering.steer[entity],
    lean: Steering.lean[entity],
  };
}

/** The rider, and whoever is within `NEAR_RANGE` of the rider or of the focus. */
export function captureFrame(world: World): Frame {
  const { RoadUser, Pose, Controls, Hidden } = world.components;
  const rider = riderOf(world);
  const eye = riderPlace(world);
  const focus = world.focus ?? eye;
  const isNear = (entity: Entity, place: { x: number; y: number }): boolean => {
    const dx = Pose.x[entity] - place.x;
    const dy = Pose.y[entity] - place.y;
    return dx * dx + dy * dy < NEAR_RANGE * NEAR_RANGE;
  };
  const users = rider === undefined ? [] : [frameUser(world, rider)];
  for (const entity of query(world, [RoadUser, Not(Hidden)])) {
    if (entity !== rider && (isNear(entity, eye) || isNear(entity, focus))) users.push(frameUser(world, entity));
  }
  const { counts } = occupancyOf(world);
  return {
    time: world.time,
    rider: rider === undefined ? 0 : RoadUser.serial[rider],
    power: rider === undefined ? 0 : Math.max(Controls.power[rider], 0),
    brake: rider === undefined ? 0 : Controls.brake[rider],
    users,
    signals: world.signals.letters,
    displays: litDisplays(world),
    occupants: counts.size > 0 ? counts : undefined,
  };
}

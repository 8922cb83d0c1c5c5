import type { Entity } from "../../base/ecs/world.ts";
import { wrapAngle } from "../../base/geometry/angles.ts";
import type { World } from "../world/world.ts";
import { followGround } from "./ground.ts";

/**
 * Moves a bicycle or car for `dt` seconds, to end at `speed` and turned by `turn` radians. Its rear wheels, `reach`
 * metres behind the front, never slip sideways.
 */
export function roll(world: World, entity: Entity, reach: number, speed: number, turn: number, dt: number): void {
  const { Pose, Motion } = world.components;
  const before = Pose.heading[entity];
  const midway = before + turn / 2;
  const after = before + turn;
  const distance = ((Motion.speed[entity] + speed) / 2) * dt * Math.cos(Pose.pitch[entity]);
  Pose.x[entity] += distance * Math.cos(midway) + reach * (Math.cos(after) - Math.cos(before));
  Pose.y[entity] += distance * Math.sin(midway) + reach * (Math.sin(after) - Math.sin(before));
  Pose.heading[entity] = wrapAngle(after);
  Motion.acceleration[entity] = (speed - Motion.speed[entity]) / dt;
  Motion.speed[entity] = speed;
  followGround(world, entity, dt);
}

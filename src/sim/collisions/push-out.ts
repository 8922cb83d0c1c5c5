import type { Entity } from "../../base/ecs/world.ts";
import { wrapAngle } from "../../base/geometry/angles.ts";
import { penetration } from "../../base/geometry/box.ts";
import { clamp } from "../../base/geometry/scalar.ts";
import { type MovingBox, roadUserBox } from "../contact/outlines.ts";
import type { World } from "../world/world.ts";

/** The sine of the steepest angle at which a mover glances off an obstacle and slides along it. */
const STEEPEST_GLANCE = 0.7;
/** Radians per second: of being turned along an obstacle, and of working free of one by steering under power. */
const DEFLECTION_RATE = 2.5;
const SHUFFLE_RATE = 0.8;
/** In m/s², while sliding. */
const SCRAPING = 4;

/** Takes a mover out of an obstacle. It loses the speed that goes into the obstacle and keeps what runs along it. */
export function pushOut(world: World, mover: Entity, obstacle: MovingBox, isImpact: boolean, dt: number): void {
  const { Pose, Motion, Controls } = world.components;
  const body = roadUserBox(world, mover);
  const normal = penetration(body, obstacle.box);
  const speed = Motion.speed[mover];
  const facing = body.cos * normal.x + body.sin * normal.y;
  const closing = obstacle.velocityX * normal.x + obstacle.velocityY * normal.y - speed * facing;
  if (closing > 0 && speed * facing < 0) {
    const steepness = Math.min(1, Math.abs(facing));
    const glances = steepness < STEEPEST_GLANCE;
    const lost = isImpact || !glances ? closing * steepness : SCRAPING * steepness * dt;
    Motion.speed[mover] -= Math.sign(speed) * clamp(lost, 0, Math.abs(speed));
    const away = Math.sign(speed) * Math.sign(body.cos * normal.y - body.sin * normal.x);
    const shuffle = Controls.power[mover] > 0 ? Controls.steer[mover] * SHUFFLE_RATE * dt : 0;
    const turn = glances ? away * Math.min(Math.asin(steepness), DEFLECTION_RATE * dt) : shuffle;
    Pose.heading[mover] = wrapAngle(Pose.heading[mover] + turn);
  }
  const { x, y, depth } = penetration(roadUserBox(world, mover), obstacle.box);
  Pose.x[mover] += x * Math.max(0, depth);
  Pose.y[mover] += y * Math.max(0, depth);
}

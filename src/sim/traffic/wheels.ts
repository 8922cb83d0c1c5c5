import type { Entity } from "../../base/ecs/world.ts";
import { wrapAngle } from "../../base/geometry/angles.ts";
import { clamp, lerp } from "../../base/geometry/scalar.ts";
import { GRAVITY } from "../../model/vehicles/bicycle-parameters.ts";
import { isNarrow } from "./position/clearance.ts";
import { definePart } from "./state/traffic.ts";

/** What is kept of a vehicle: who it is and how it headed on the latest step, and its steer and lean then and on the next. */
enum Field {
  serial,
  heading,
  steer,
  lean,
  nextSteer,
  nextLean,
  count,
}

/** The wheelbase as a share of the length. */
const WHEELBASE = 0.6;
/** Seconds over which steering and lean follow the path's curvature, which jumps at each corner of a polyline. */
const EASING = 0.2;
/** Radians: the most, and what counts as none. */
const MOST = { steer: 0.7, lean: 0.5 };
const UPRIGHT = 1e-3;
/** m/s. */
const STANDING = 0.2;

/** Steers and leans vehicles as their poses turn. That shows and moves nothing, and follows from the traffic's steps alone. */
export const wheelsOf = definePart((traffic) => {
  const { Body, Motion, world, step } = traffic;
  const { RoadUser, Pose, Steering } = world.components;
  const share = step / (EASING + step);
  let kept = new Float64Array(0);

  function eased(angle: number, goal: number): number {
    return goal === 0 && Math.abs(angle) < UPRIGHT ? 0 : lerp(angle, goal, share);
  }

  /** On each traffic step, once the vehicle has its pose. */
  function turn(vehicle: Entity): void {
    const at = vehicle * Field.count;
    if (at >= kept.length) {
      const longer = new Float64Array(world.capacity * Field.count);
      longer.set(kept);
      kept = longer;
    }
    if (kept[at + Field.serial] !== RoadUser.serial[vehicle]) {
      kept.fill(0, at, at + Field.count);
      kept[at + Field.serial] = RoadUser.serial[vehicle];
      kept[at + Field.heading] = Pose.heading[vehicle];
    }
    const steer = kept[at + Field.nextSteer];
    const lean = kept[at + Field.nextLean];
    const turned = Pose.heading[vehicle] - kept[at + Field.heading];
    kept[at + Field.heading] = Pose.heading[vehicle];
    Steering.steer[vehicle] = kept[at + Field.steer] = steer;
    Steering.lean[vehicle] = kept[at + Field.lean] = lean;
    if (turned === 0 && steer === 0 && lean === 0) return;
    const speed = Motion.speed[vehicle];
    const yawRate = Math.abs(speed) > STANDING ? wrapAngle(turned) / step : 0;
    if (Math.abs(speed) > STANDING)
      kept[at + Field.nextSteer] = eased(
        steer,
        clamp((yawRate * WHEELBASE * Body.length[vehicle]) / speed, -MOST.steer, MOST.steer),
      );
    if (isNarrow(traffic, vehicle))
      kept[at + Field.nextLean] = eased(lean, clamp(Math.atan((yawRate * speed) / GRAVITY), -MOST.lean, MOST.lean));
  }

  /** On the ticks between, `elapsed` seconds after the step. */
  function blend(vehicle: Entity, elapsed: number): void {
    const at = vehicle * Field.count;
    Steering.steer[vehicle] = lerp(kept[at + Field.steer], kept[at + Field.nextSteer], elapsed / step);
    Steering.lean[vehicle] = lerp(kept[at + Field.lean], kept[at + Field.nextLean], elapsed / step);
  }

  return { turn, blend };
});

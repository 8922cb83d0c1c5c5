import { hasComponent } from "bitecs";
import type { Entity } from "../../base/ecs/world.ts";
import { clamp } from "../../base/geometry/scalar.ts";
import { rearToFront } from "../../model/vehicles/bicycle-parameters.ts";
import type { World } from "../world/world.ts";
import type { Balance, BicycleModel } from "./bicycle-model.ts";
import { type Drive, fullCurvature, nextSpeed, TOP_SPEED } from "./drive.ts";
import { roll } from "./rolling.ts";

/** Radians. A stand lets the handlebar turn further than the tyres could follow. */
const MAX_SHOWN_LEAN = 0.5;
const LEAN_SECONDS = 0.3;
/** m/s²: more than any rider gives, so it only smooths the steps of a speed sensor. */
const STAND_ACCELERATION = 8;

/** What the controls make of it, unless it is measured. */
function speedAfter(world: World, entity: Entity, drive: Drive, dt: number): number {
  const { Controls, Motion, Pose, Stand } = world.components;
  const speed = Motion.speed[entity];
  if (!hasComponent(world, entity, Stand) || Number.isNaN(Stand.speed[entity]))
    return nextSpeed(drive, speed, Pose.pitch[entity], Controls.power[entity], Controls.brake[entity], dt);
  const step = STAND_ACCELERATION * dt;
  return speed + clamp(Math.min(Stand.speed[entity], TOP_SPEED) - speed, -step, step);
}

/** One tick of a bicycle whose simulated rider balances it into the turn that the controls ask for. */
export function rideByControls(world: World, entity: Entity, model: BicycleModel, dt: number): void {
  const { Bicycle, Controls, Steering } = world.components;
  const { drive } = model;
  const speed = speedAfter(world, entity, drive, dt);
  const forward = Math.max(speed, 0);
  const wantedSteer = (Controls.steer[entity] * fullCurvature(drive, speed)) / model.turnRate;
  const before: Balance = [
    Steering.lean[entity],
    Steering.steer[entity],
    Bicycle.leanRate[entity],
    Bicycle.steerRate[entity],
  ];
  const after = model.advance(before, forward, model.riderTorques(before, forward, wantedSteer), dt);
  Steering.lean[entity] = after[0];
  Steering.steer[entity] = after[1];
  Bicycle.leanRate[entity] = after[2];
  Bicycle.steerRate[entity] = after[3];
  const turn =
    ((speed * dt * (before[1] + after[1])) / 2 + model.parameters.trail * (after[1] - before[1])) * model.turnRate;
  roll(world, entity, rearToFront(model.parameters), speed, turn, dt);
}

/** Eases the lean towards that of the steady turn, where a real handlebar gives the steer angle. */
export function leanIntoTurn(world: World, entity: Entity, model: BicycleModel, dt: number): void {
  const { Motion, Steering } = world.components;
  const lean = clamp(model.steadyLean(Motion.speed[entity], Steering.steer[entity]), -MAX_SHOWN_LEAN, MAX_SHOWN_LEAN);
  Steering.lean[entity] += ((lean - Steering.lean[entity]) * dt) / LEAN_SECONDS;
}

/** One tick of a bicycle that a stand holds up: it goes where its handlebar points, with no counter-steering. */
export function rideOnStand(world: World, entity: Entity, model: BicycleModel, dt: number): void {
  const { Stand, Steering } = world.components;
  const speed = speedAfter(world, entity, model.drive, dt);
  Steering.steer[entity] = Stand.steer[entity];
  roll(world, entity, rearToFront(model.parameters), speed, speed * dt * Stand.steer[entity] * model.turnRate, dt);
  leanIntoTurn(world, entity, model, dt);
}

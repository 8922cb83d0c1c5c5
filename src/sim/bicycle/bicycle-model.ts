import { inverse } from "ml-matrix";
import { defineResource } from "../../base/ecs/world.ts";
import { lerp } from "../../base/geometry/scalar.ts";
import { type BicycleParameters, GRAVITY } from "../../model/vehicles/bicycle-parameters.ts";
import type { Turning } from "../../model/vehicles/kind.ts";
import { KINDS } from "../../model/vehicles/kinds.ts";
import type { World } from "../world/world.ts";
import { balanceGains } from "./balance-gains.ts";
import { bicycleDrive, type Drive, TOP_SPEED } from "./drive.ts";
import { type WhippleMatrices, whippleMatrices } from "./whipple.ts";

/** Radians and radians per second, positive to the left. */
export type Balance = [lean: number, steer: number, leanRate: number, steerRate: number];
/** Newton metres. */
export type Torques = [lean: number, steer: number];

const GAIN_SPACING = 0.5;
/** Those of the last bicycle, which the next ride of a sweep would work out again. */
let known = { parameters: "", gains: [] as number[][] };

function moved(state: Balance, rates: Balance, seconds: number): Balance {
  return [
    state[0] + rates[0] * seconds,
    state[1] + rates[1] * seconds,
    state[2] + rates[2] * seconds,
    state[3] + rates[3] * seconds,
  ];
}

/** What follows from a bicycle's parameters, worked out once. Matrices are flat, row by row. */
export class BicycleModel {
  /** Kilograms, and the same with the wheels' spin counted in. */
  readonly mass: number;
  readonly inertialMass: number;
  /** Path curvature for each radian of steer. */
  readonly turnRate: number;
  readonly drive: Drive;
  private readonly inverseM: number[];
  private readonly C1: number[];
  private readonly K0: number[];
  private readonly K2: number[];
  private readonly matrices: WhippleMatrices;
  /** By steps of speed, each from when it is first needed. */
  private readonly gains: number[][];

  constructor(
    readonly parameters: BicycleParameters,
    readonly turning: Turning = KINDS.bicycle.ridden.turning,
  ) {
    const { rearWheel, frame, fork, frontWheel, steerAxisTilt, wheelbase } = parameters;
    const matrices = whippleMatrices(parameters);
    this.mass = rearWheel.mass + frame.mass + fork.mass + frontWheel.mass;
    this.inertialMass = this.mass + rearWheel.iyy / rearWheel.radius ** 2 + frontWheel.iyy / frontWheel.radius ** 2;
    this.turnRate = Math.cos(steerAxisTilt) / wheelbase;
    this.drive = bicycleDrive(this);
    this.inverseM = inverse(matrices.M).to1DArray();
    this.C1 = matrices.C1.to1DArray();
    this.K0 = matrices.K0.to1DArray();
    this.K2 = matrices.K2.to1DArray();
    this.matrices = matrices;
    const text = JSON.stringify(parameters);
    if (known.parameters !== text) known = { parameters: text, gains: [] };
    this.gains = known.gains;
  }

  /** The lean at which this steer angle makes a steady turn. */
  steadyLean(speed: number, steer: number): number {
    return (-this.stiffness(1, speed) / this.stiffness(0, speed)) * steer;
  }

  /** What a rider does to reach and hold the steady turn with this steer angle. */
  riderTorques(state: Balance, speed: number, steer: number): Torques {
    const lean = this.steadyLean(speed, steer);
    const step = Math.min(speed, TOP_SPEED) / GAIN_SPACING;
    const slower = this.gainsAt(Math.floor(step));
    const faster = this.gainsAt(Math.floor(step) + 1);
    const share = step - Math.floor(step);
    let onLean = 0;
    let onSteer = 0;
    for (let at = 0; at < 4; at++) {
      const error = state[at] - (at === 0 ? lean : at === 1 ? steer : 0);
      onLean -= error * lerp(slower[at], faster[at], share);
      onSteer -= error * lerp(slower[4 + at], faster[4 + at], share);
    }
    return [onLean, onSteer + this.stiffness(2, speed) * lean + this.stiffness(3, speed) * steer];
  }

  /** The state `dt` seconds on, by the classical Runge-Kutta method. */
  advance(state: Balance, speed: number, torques: Torques, dt: number): Balance {
    const first = this.rates(state, speed, torques);
    const second = this.rates(moved(state, first, dt / 2), speed, torques);
    const third = this.rates(moved(state, second, dt / 2), speed, torques);
    const fourth = this.rates(moved(state, third, dt), speed, torques);
    for (let at = 0; at < 4; at++) first[at] = ((first[at] + 2 * (second[at] + third[at]) + fourth[at]) * dt) / 6;
    return moved(state, first, 1);
  }

  private gainsAt(step: number): number[] {
    this.gains[step] ??= balanceGains(this.matrices, step * GAIN_SPACING);
    return this.gains[step];
  }

  private stiffness(at: number, speed: number): number {
    return GRAVITY * this.K0[at] + speed * speed * this.K2[at];
  }

  /** The torque that is left to speed up the lean, in row 0 of the matrices, or the steer, in row 2. */
  private surplus(row: number, state: Balance, speed: number, torque: number): number {
    return (
      torque -
      speed * (this.C1[row] * state[2] + this.C1[row + 1] * state[3]) -
      this.stiffness(row, speed) * state[0] -
      this.stiffness(row + 1, speed) * state[1]
    );
  }

  private rates(state: Balance, speed: number, torques: Torques): Balance {
    const { inverseM } = this;
    const onLean = this.surplus(0, state, speed, torques[0]);
    const onSteer = this.surplus(2, state, speed, torques[1]);
    return [
      state[2],
      state[3],
      inverseM[0] * onLean + inverseM[1] * onSteer,
      inverseM[2] * onLean + inverseM[3] * onSteer,
    ];
  }
}

/** What `Bicycle.model` points into. */
export const bicycleModels = defineResource((_: World): BicycleModel[] => []);

export function bicycleModelIndex(world: World, parameters: BicycleParameters, turning: Turning): number {
  const models = bicycleModels(world);
  const known = models.findIndex((model) => model.parameters === parameters && model.turning === turning);
  return known >= 0 ? known : models.push(new BicycleModel(parameters, turning)) - 1;
}

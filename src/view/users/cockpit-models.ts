import { TorusGeometry } from "three";
import { KMH_PER_MS } from "../../base/units.ts";
import type { Model } from "./batches.ts";
import { addLining } from "./bodywork.ts";
import { DRIVER_OFFSET, HATCHBACK } from "./car-models.ts";
import * as F from "./finishes.ts";
import { pairs } from "./measurements.ts";
import { type Point, Sculpt, SIDES } from "./sculpt.ts";
import { outlineAt } from "./shell.ts";

/** The hub of the steering wheel in the hatchback, with the driver on the left. */
export const STEERING_HUB: Point = [-1.6, DRIVER_OFFSET, 0.86];

/** Metres forward and up, from the bonnet to the floor. */
const DASHBOARD = pairs(-0.8, 0.92, -1.05, 0.975, -1.3, 0.99, -1.42, 0.96, -1.46, 0.76, -1.3, 0.2);
const across = ([x, z]: [number, number], y: number): Point => [x, y, z];

/** The inside of the hatchback. It is the same on both sides, so that it suits either kind of traffic. */
export const COCKPIT: Model = {
  build() {
    const sculpt = addLining(new Sculpt(), HATCHBACK, { colour: 0x83878e });
    for (const [at, rear] of DASHBOARD.slice(1).entries()) {
      const front = DASHBOARD[at];
      const corners = [across(front, 0.86), across(rear, 0.86), across(rear, -0.86), across(front, -0.86)];
      sculpt.face(corners, at < 3 ? F.PLASTIC : F.TRIM);
    }
    // The windscreen's foot curves forward, beyond the dashboard.
    const [[x, y, z], crown] = outlineAt(HATCHBACK, HATCHBACK.screens[0][0])
      .slice(-2)
      .map(({ point }) => point);
    sculpt.face([[x, -y, z], crown, [x, y, z]], F.PLASTIC);
    sculpt.plate(-1.447, -1, [-0.13, 0.13], [0.83, 0.945], F.GLASS).box([-1.9, 0, 0.4], [0.9, 0.22, 0.4], F.PLASTIC);
    for (const side of SIDES) {
      for (const z of [0.87, 0.89, 0.91]) sculpt.plate(-1.445, -1, [0.64 * side, 0.78 * side], [z, z + 0.012], F.BLACK);
      sculpt.box([-2.1, DRIVER_OFFSET * side, 0.42], [0.55, 0.5, 0.16], F.TRIM);
      sculpt.ball([-2.45, DRIVER_OFFSET * side, 0.72], [0.09, 0.26, 0.36], F.TRIM);
    }
    return sculpt.box([-3.4, 0, 0.65], [0.2, 1.6, 0.7], F.TRIM).geometry();
  },
};

/** The middle of the speedometer, from the hub of the steering wheel. */
export const DIAL: Point = [0.13, 0, 0.095];
const MARK: F.Finish = { colour: 0xe8eef2, switches: F.Switch.head };

/** The needle's turn clockwise from upright, in radians, at a speed in m/s. It is upright at 60 km/h. */
export function needleAngle(speed: number): number {
  return Math.min(Math.abs(speed) * KMH_PER_MS - 60, 70) / 30;
}

/** About its middle, with a mark at every 10 km/h. */
export const SPEEDOMETER: Model = {
  build() {
    const sculpt = new Sculpt().ball([0.04, 0, 0], [0.04, 0.15, 0.075], F.BLACK, 14);
    for (let mark = 0; mark <= 12; mark++) {
      const angle = needleAngle((10 * mark) / KMH_PER_MS);
      const at = (radius: number): Point => [-0.004, -radius * Math.sin(angle), radius * Math.cos(angle)];
      sculpt.tube([at(mark % 2 ? 0.049 : 0.043), at(0.055)], 0.0018, MARK, 3);
    }
    return sculpt.geometry(70);
  },
};

/** About its hub, with its column along x. */
export const STEERING_WHEEL: Model = {
  build: () =>
    new Sculpt()
      .add(new TorusGeometry(0.175, 0.017, 6, 28).rotateY(Math.PI / 2), F.RUBBER)
      .ball([0, 0, 0], [0.035, 0.065, 0.06], F.PLASTIC)
      .box([0.005, 0, 0], [0.02, 0.34, 0.04], F.PLASTIC)
      .box([0.005, 0, -0.09], [0.02, 0.04, 0.17], F.PLASTIC)
      .geometry(70),
};

import type { Model } from "./batches.ts";
import { addMudguard } from "./cycle-models.ts";
import * as F from "./finishes.ts";
import { points } from "./measurements.ts";
import { Sculpt } from "./sculpt.ts";

/** With its standing rider, in metres, with the tip of the front wheel at the origin. */
export const ESCOOTER = {
  length: 1.15,
  width: 0.55,
  height: 1.88,
  wheelRadius: 0.12,
  frontHub: [-0.12, 0, 0.12],
  rearHub: [-1.02, 0, 0.12],
  /** The height at which the rider stands. */
  deck: 0.16,
  /** The middle of the handlebar. The stem runs from the front hub to here. */
  stemTop: [-0.32, 0, 1.17],
  /** To each side, of the middle of a grip. */
  grip: 0.21,
} as const;

export const ESCOOTER_DECK: Model = {
  castsShadow: true,
  build() {
    const { deck, rearHub } = ESCOOTER;
    const sculpt = new Sculpt()
      .box([-0.61, 0, deck - 0.04], [0.56, 0.19, 0.07], F.PAINT)
      .box([-0.61, 0, deck - 0.004], [0.52, 0.16, 0.008], F.RUBBER)
      .box([-0.95, 0, 0.12], [0.18, 0.09, 0.035], F.PAINT)
      .tube(points(-0.35, 0, 0.125, -0.27, 0, 0.27, -0.165, 0, 0.35), 0.032, F.PAINT)
      .tube(points(-0.147, 0, 0.26, -0.26, 0, 0.855), 0.034, F.PAINT, 8, true)
      .ball([-0.255, 0, 0.98], [0.035, 0.032, 0.032], F.HEAD_LAMP, 6)
      .box([-1.125, 0, 0.235], [0.03, 0.07, 0.04], F.TAIL_LAMP);
    addMudguard(sculpt, rearHub, 0.3, 2.6, 5);
    return sculpt.geometry(60);
  },
};

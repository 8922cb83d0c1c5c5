import type { Model } from "./batches.ts";
import { addRearFrame, BICYCLE } from "./cycle-models.ts";
import * as F from "./finishes.ts";
import { points } from "./measurements.ts";
import { Sculpt, SIDES } from "./sculpt.ts";

/** It has the wheels, fork and pedals of `BICYCLE`. Its rider sits upright, and so is taller. */
export const EBIKE = { ...BICYCLE, height: 1.8 } as const;

const PANNIER: F.Finish = { colour: 0x3b4048, gloss: 0.2 };

/** A step-through frame with the battery on its one thick tube, a motor between the pedals, and panniers. */
export const EBIKE_FRAME: Model = {
  castsShadow: true,
  build() {
    const sculpt = addRearFrame(new Sculpt())
      .tube(points(-0.99, 0, 0.38, -0.82, 0, 0.37, -0.52, 0, 0.79), 0.04, F.PAINT)
      .tube(points(-0.845, 0, 0.44, -0.62, 0, 0.755), 0.052, F.PLASTIC, 6, true)
      .tube([BICYCLE.crown, BICYCLE.headTop], 0.034, F.PAINT, 8, true)
      .ball([-0.92, 0, 0.3], [0.15, 0.065, 0.1], F.PLASTIC, 6);
    for (const side of SIDES) {
      sculpt.box([-1.47, 0.14 * side, 0.57], [0.3, 0.13, 0.32], PANNIER);
      sculpt.panel(0.207, side, [-1.35, -1.59], [0.6, 0.63], F.WHITE);
    }
    return sculpt.geometry(65);
  },
};

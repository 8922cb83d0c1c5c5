import type { Model } from "./batches.ts";
import { addMudguard, addRearFrame, BICYCLE } from "./cycle-models.ts";
import * as F from "./finishes.ts";
import { points } from "./measurements.ts";
import { type Point, Sculpt } from "./sculpt.ts";

/** A two-wheeler with a box before the rider. Its points are those of `BICYCLE`, which it outreaches by `nose` metres. */
export const CARGO_BIKE = {
  length: BICYCLE.length + 0.88,
  width: 0.7,
  height: 1.78,
  nose: 0.88,
  frontRadius: 0.25,
  frontHub: [0.63, 0, 0.25],
  /** The top of the fork, and the foot of the steering column. */
  crown: [0.6, 0, 0.56],
  column: [-0.59, 0, 0.2],
} as const;

const PARCEL: F.Finish = { colour: 0xcdb58c };

function addBox(sculpt: Sculpt): void {
  const floor = points(0.2, 0.23, 0.25, -0.52, 0.25, 0.25);
  const rim = points(0.46, 0.27, 0.68, -0.52, 0.335, 0.78);
  const right = ([x, y, z]: Point): Point => [x, -y, z];
  const ring = ([front, rear]: Point[]): Point[] => [front, rear, right(rear), right(front)];
  const [below, above] = [ring(floor), ring(rim)];
  for (let at = 0; at < 4; at++)
    sculpt.sheet([below[at], below[(at + 1) % 4], above[(at + 1) % 4], above[at]], F.PLYWOOD);
  sculpt.sheet(below, F.PLASTIC).tube([...above, above[0]], 0.015, F.PAINT, 4);
  sculpt.box([-0.22, 0.03, 0.56], [0.4, 0.36, 0.56], PARCEL);
}

export const CARGO_BIKE_FRAME: Model = {
  castsShadow: true,
  build() {
    const { column, crown, frontHub } = CARGO_BIKE;
    const sculpt = addRearFrame(new Sculpt())
      .tube([BICYCLE.bottomBracket, column, [0.22, 0, 0.2], [0.42, 0, 0.54], [0.59, 0, 0.62]], 0.03, F.PAINT)
      .tube(points(-1.04, 0, 0.56, -0.59, 0, 0.66), 0.022, F.PAINT)
      .tube([column, [-0.59, 0, 0.74]], 0.028, F.PAINT)
      .tube([crown, [0.585, 0, 0.68]], 0.028, F.PAINT, 6, true)
      .ball([0.62, 0, 0.7], [0.03, 0.035, 0.035], F.HEAD_LAMP, 6);
    addMudguard(sculpt, frontHub, 0.9, 3, 5);
    addBox(sculpt);
    return sculpt.geometry(50);
  },
};

import { SphereGeometry } from "three";
import type { Model } from "./batches.ts";
import { BLACK, CLOTH, type Finish, PAINT, WHITE } from "./finishes.ts";
import { points, slices } from "./measurements.ts";
import { Sculpt, SIDES } from "./sculpt.ts";

/** From the origin to z = 1, of radius 1 at its thick end. Arms, legs, hands and cranks are all this. */
export const LIMB: Model = {
  castsShadow: true,
  build: () =>
    new Sculpt()
      .stack(slices(-0.15, 0, 0, 0, -0.06, 0.85, 0.85, 0, 0.25, 1, 1, 0, 1, 0.76, 0.76, 0, 1.1, 0, 0, 0), CLOTH, 7)
      .geometry(75),
};

/** Metres from the hips to the shoulders. */
export const TORSO_LENGTH = 0.5;

/** With the hips at the origin. */
export const TORSO: Model = {
  castsShadow: true,
  build() {
    const waist = slices(0, 0, 0, 0, 0, 0.122, 0.172, 0, 0.18, 0.108, 0.15, 0);
    const chest = slices(0.37, 0.125, 0.175, 0.008, 0.49, 0.09, 0.18, 0, 0.56, 0.045, 0.055, 0, 0.56, 0, 0, 0);
    return new Sculpt().stack([...waist, ...chest], CLOTH, 10).geometry(60);
  },
};

const BROW: Finish = { colour: 0x70625c, painted: true };
const LIPS: Finish = { colour: 0xcc9094, painted: true };

/** About its middle, looking along x. */
export const HEAD: Model = {
  castsShadow: true,
  build() {
    const sculpt = new Sculpt()
      .ball([0, 0, 0], [0.098, 0.08, 0.115], CLOTH)
      .stack(slices(-0.19, 0.048, 0.048, -0.02, -0.06, 0.045, 0.045, -0.01), CLOTH, 6)
      .ball([0.092, 0, -0.015], [0.018, 0.014, 0.024], CLOTH, 4);
    // A face is what shows from a few metres away where someone looks.
    for (const side of SIDES) {
      sculpt.box([0.078, 0.033 * side, 0.015], [0.012, 0.016, 0.012], BLACK);
      sculpt.face(points(0.091, 0.016, 0.033, 0.074, 0.052, 0.031, 0.073, 0.052, 0.037, 0.09, 0.016, 0.04), BROW, side);
      sculpt.face(points(0.08, 0, -0.063, 0.074, 0.024, -0.053, 0.086, 0, -0.052), LIPS, side);
    }
    return sculpt.geometry(70);
  },
};

/** It sits on a head at the same place, as a helmet does. */
export const HAIR_CAP: Model = {
  build() {
    const dome = new SphereGeometry(1, 8, 4, 0, 2 * Math.PI, 0, 0.55 * Math.PI).rotateX(Math.PI / 2).rotateY(-0.6);
    return new Sculpt().add(dome.scale(0.11, 0.092, 0.122).translate(-0.004, 0, 0.006), CLOTH).geometry(70);
  },
};

export const HELMET: Model = {
  build() {
    const dome = new SphereGeometry(1, 10, 3, 0, 2 * Math.PI, 0, Math.PI / 2)
      .rotateX(Math.PI / 2)
      .scale(0.145, 0.106, 0.105)
      .rotateY(-0.15)
      .translate(-0.015, 0, 0.035);
    const sculpt = new Sculpt().add(dome, PAINT);
    for (const vent of [-0.45, 0, 0.45]) {
      sculpt.ball([-0.02, 0.1 * vent, 0.103 - 0.06 * vent * vent], [0.11, 0.012, 0.042], BLACK, 6);
    }
    return sculpt.geometry(70);
  },
};

/** Metres from the sole to the ankle. */
export const ANKLE_HEIGHT = 0.08;

/** With the ankle at the origin. */
export const SHOE: Model = {
  build: () =>
    new Sculpt()
      .stack(slices(-0.08, 0, 0, 0.055, -0.08, 0.14, 0.052, 0.055, -0.06, 0.14, 0.052, 0.055), WHITE, 6)
      .stack(slices(-0.06, 0.14, 0.052, 0.055, 0.02, 0.06, 0.042, 0), CLOTH, 6)
      .geometry(65),
};

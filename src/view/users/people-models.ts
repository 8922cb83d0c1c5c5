import { SphereGeometry } from "three";
import type { Model } from "./batches.ts";
import { BLACK, CLOTH, WHITE } from "./finishes.ts";
import { Sculpt, SIDES } from "./sculpt.ts";

/** Slices for `Sculpt.stack`, from a flat list of height, half depth, half width and x. */
export function slices(...numbers: number[]): number[][] {
  return numbers.flatMap((_, at) => (at % 4 === 0 ? [numbers.slice(at, at + 4)] : []));
}

/** From the origin to z = 1, of radius 1 at its thick end. Arms, legs, hands and cranks are all this. */
export const LIMB: Model = {
  castsShadow: true,
  build: () =>
    new Sculpt().stack(slices(-0.14, 0, 0, 0, 0, 1, 1, 0, 1, 0.78, 0.78, 0, 1.1, 0, 0, 0), CLOTH, 7).geometry(75),
};

/** Metres from the hips to the shoulders. */
export const TORSO_LENGTH = 0.5;

/** With the hips at the origin. */
export const TORSO: Model = {
  castsShadow: true,
  build() {
    const waist = slices(-0.03, 0, 0, 0, -0.03, 0.12, 0.175, 0, 0.18, 0.11, 0.16, 0);
    const chest = slices(0.38, 0.125, 0.19, 0.008, 0.5, 0.095, 0.205, 0, 0.56, 0.05, 0.08, 0, 0.56, 0, 0, 0);
    return new Sculpt().stack([...waist, ...chest], CLOTH, 10).geometry(60);
  },
};

/** About its middle, looking along x. */
export const HEAD: Model = {
  castsShadow: true,
  build() {
    const sculpt = new Sculpt()
      .ball([0, 0, 0], [0.098, 0.08, 0.115], CLOTH)
      .stack(slices(-0.19, 0.048, 0.048, -0.02, -0.06, 0.045, 0.045, -0.01), CLOTH, 6)
      .ball([0.092, 0, -0.015], [0.018, 0.014, 0.024], CLOTH, 4);
    for (const side of SIDES) sculpt.box([0.078, 0.033 * side, 0.015], [0.012, 0.016, 0.012], BLACK);
    return sculpt.geometry(70);
  },
};

/** Hair, or a helmet when it is made larger. It sits on a head at the same place. */
export const CAP: Model = {
  build() {
    const dome = new SphereGeometry(1, 8, 4, 0, 2 * Math.PI, 0, 0.55 * Math.PI).rotateX(Math.PI / 2).rotateY(-0.6);
    return new Sculpt().add(dome.scale(0.11, 0.092, 0.122).translate(-0.004, 0, 0.006), CLOTH).geometry(70);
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

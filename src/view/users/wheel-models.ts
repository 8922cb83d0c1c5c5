import type { Model } from "./batches.ts";
import { BLACK, type Finish, METAL, PLASTIC, RUBBER } from "./finishes.ts";
import { type Point, Sculpt, SIDES } from "./sculpt.ts";

// Of radius 1 and width 1, turning about y.

/** From the tread inwards: a radius, its y, and the finish of the ring that ends there. */
type Profile = readonly (readonly [number, number, Finish])[];

const at = (turns: number, radius: number, y: number): Point => [
  radius * Math.cos(2 * Math.PI * turns),
  y,
  radius * Math.sin(2 * Math.PI * turns),
];

function addRings(sculpt: Sculpt, profile: Profile, steps: number, side: number): void {
  for (const [index, [radius, y, finish]] of profile.slice(1).entries()) {
    const [outer, outerY] = profile[index];
    for (let step = 0; step < steps; step++) {
      const [from, to] = [step / steps, (step + 1) / steps];
      sculpt.face(
        [at(from, outer, outerY), at(from, radius, y), at(to, radius, y), at(to, outer, outerY)],
        finish,
        side,
      );
    }
  }
}

/** `count` bars that fan out from each of five places on the hub. */
function addSpokes(sculpt: Sculpt, count: number, side: number): void {
  const half = 0.034 / count;
  for (let spoke = 0; spoke < 5 * count; spoke++) {
    const hub = Math.floor(spoke / count) / 5;
    const rim = hub + ((spoke % count) - (count - 1) / 2) * 0.066;
    const corners = [at(rim - half, 0.68, 0.48), at(hub - 0.1, 0.13, 0.5), at(hub + 0.1, 0.13, 0.5)];
    sculpt.face([...corners, at(rim + half, 0.68, 0.48)], METAL, side);
  }
}

/** With a rim on each side. */
export const WHEEL: Model = {
  build() {
    const sculpt = new Sculpt();
    const tread: Profile = [
      [1, -0.45, RUBBER],
      [1, 0.45, RUBBER],
    ];
    addRings(sculpt, tread, 14, 1);
    for (const side of SIDES) {
      addRings(sculpt, [tread[1], [0, 0.45, RUBBER]], 14, side);
      addSpokes(sculpt, 1, side);
    }
    return sculpt.geometry();
  },
};

/** For a close look, with its rim on the left. */
export const CLOSE_WHEEL: Model = {
  build() {
    const sculpt = new Sculpt();
    const profile: Profile = [
      [0, -0.45, BLACK],
      [1, -0.45, BLACK],
      [1, 0.33, RUBBER],
      [0.92, 0.5, RUBBER],
      [0.72, 0.5, RUBBER],
      [0.66, 0.48, METAL],
      [0, 0.2, BLACK],
    ];
    addRings(sculpt, profile, 22, 1);
    addSpokes(sculpt, 2, 1);
    const hub: Profile = [
      [0.18, 0.49, METAL],
      [0.08, 0.53, METAL],
      [0, 0.53, PLASTIC],
    ];
    addRings(sculpt, hub, 8, 1);
    return sculpt.geometry(50);
  },
};

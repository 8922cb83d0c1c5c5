import type { Model } from "./batches.ts";
import {
  BLACK,
  CLOTH,
  type Finish,
  GLASS,
  HEAD_LAMP,
  indicator,
  LIT_GLASS,
  PAINT,
  PLASTIC,
  PLYWOOD,
  TAIL_LAMP,
} from "./finishes.ts";
import { type Point, Sculpt, SIDES } from "./sculpt.ts";

// Stand-ins for the distance. Each fills a cube of one metre, with the middle of its front at the origin.

/** A level of a block: its height, its front and rear, and its half width. */
type Level = readonly [z: number, front: number, rear: number, half: number];

function addBlock(sculpt: Sculpt, low: Level, high: Level, walls: Finish, top?: Finish): Sculpt {
  const ring = ([z, front, rear, half]: Level): Point[] => [
    [front, -half, z],
    [front, half, z],
    [rear, half, z],
    [rear, -half, z],
  ];
  const [below, above] = [ring(low), ring(high)];
  for (let at = 0; at < 4; at++) sculpt.face([below[at], below[(at + 1) % 4], above[(at + 1) % 4], above[at]], walls);
  return top ? sculpt.face(above, top) : sculpt;
}

/** `lamps` are the heights of their lower and upper edge. */
function addWheelsAndLamps(
  sculpt: Sculpt,
  axles: number[],
  halfWheel: number,
  wheelTop: number,
  lamps: number[],
): Sculpt {
  for (const side of SIDES) {
    for (const axle of axles) sculpt.panel(0.505, side, [-axle + halfWheel, -axle - halfWheel], [0, wheelTop], BLACK);
    sculpt.plate(0.002, 1, [0.22 * side, 0.42 * side], lamps, HEAD_LAMP);
    sculpt.plate(-1.002, -1, [0.22 * side, 0.42 * side], lamps, TAIL_LAMP);
    sculpt.plate(0.002, 1, [0.42 * side, 0.5 * side], lamps, indicator(side));
    sculpt.plate(-1.002, -1, [0.42 * side, 0.5 * side], lamps, indicator(side));
  }
  for (const axle of axles) {
    sculpt.plate(-axle, 1, [-0.48, 0.48], [0, 0.2], BLACK).plate(-axle, -1, [-0.48, 0.48], [0, 0.2], BLACK);
  }
  return sculpt;
}

export const DISTANT_CAR: Model = {
  build() {
    const sculpt = addBlock(new Sculpt(), [0.14, 0, -1, 0.5], [0.52, 0, -1, 0.5], PAINT);
    addBlock(sculpt, [0.52, 0, -1, 0.5], [0.65, -0.24, -0.98, 0.48], PAINT);
    addBlock(sculpt, [0.65, -0.24, -0.96, 0.47], [0.99, -0.42, -0.82, 0.37], GLASS, PAINT);
    return addWheelsAndLamps(sculpt, [0.19, 0.8], 0.07, 0.4, [0.41, 0.51]).geometry(10);
  },
};

export const DISTANT_VAN: Model = {
  build() {
    const sculpt = addBlock(new Sculpt(), [0.12, 0, -1, 0.5], [0.5, 0, -1, 0.5], PAINT, PAINT);
    addBlock(sculpt, [0.5, -0.08, -0.4, 0.49], [0.88, -0.24, -0.4, 0.45], GLASS);
    addBlock(sculpt, [0.88, -0.24, -0.4, 0.45], [1, -0.32, -0.4, 0.45], PAINT, PAINT);
    addBlock(sculpt, [0.5, -0.4, -1, 0.5], [1, -0.4, -1, 0.45], PAINT, PAINT);
    return addWheelsAndLamps(sculpt, [0.18, 0.8], 0.065, 0.3, [0.36, 0.45]).geometry(10);
  },
};

export const DISTANT_COACH: Model = {
  build() {
    const level = (z: number): Level => [z, 0, -1, 0.5];
    const sculpt = addBlock(new Sculpt(), level(0.1), level(0.42), PAINT);
    addBlock(sculpt, level(0.42), level(0.78), LIT_GLASS);
    addBlock(sculpt, level(0.78), level(0.93), PAINT, PAINT);
    return addWheelsAndLamps(sculpt, [0.22, 0.74], 0.04, 0.28, [0.2, 0.26]).geometry(10);
  },
};

const TROUSERS: Finish = { colour: 0x2c3546 };
const SKIN: Finish = { colour: 0xc69574 };

export const DISTANT_WALKER: Model = {
  build() {
    const sculpt = addBlock(new Sculpt(), [0, -0.25, -0.75, 0.25], [0.5, -0.1, -0.9, 0.36], TROUSERS);
    addBlock(sculpt, [0.5, -0.05, -0.95, 0.45], [0.84, -0.05, -0.95, 0.48], CLOTH, CLOTH);
    return addBlock(sculpt, [0.85, -0.15, -0.85, 0.16], [1, -0.15, -0.85, 0.17], SKIN, PLASTIC).geometry(10);
  },
};

export const DISTANT_CYCLIST: Model = {
  build() {
    const sculpt = addBlock(new Sculpt(), [0.15, -0.48, -0.58, 0.22], [0.56, -0.55, -0.72, 0.26], TROUSERS);
    addBlock(sculpt, [0.56, -0.58, -0.74, 0.27], [0.85, -0.46, -0.62, 0.34], CLOTH, CLOTH);
    addBlock(sculpt, [0.86, -0.45, -0.57, 0.12], [1, -0.45, -0.57, 0.13], SKIN, PLASTIC);
    for (const hub of [-0.2, -0.8]) {
      addBlock(sculpt, [0, hub + 0.07, hub - 0.07, 0.04], [0.2, hub + 0.2, hub - 0.2, 0.04], PLASTIC);
      addBlock(sculpt, [0.2, hub + 0.2, hub - 0.2, 0.04], [0.4, hub + 0.07, hub - 0.07, 0.04], PLASTIC);
    }
    return sculpt.geometry(10);
  },
};

export const DISTANT_CHILD: Model = {
  build() {
    const sculpt = addBlock(new Sculpt(), [0, -0.25, -0.75, 0.28], [0.47, -0.1, -0.9, 0.38], TROUSERS);
    addBlock(sculpt, [0.47, -0.05, -0.95, 0.46], [0.79, -0.05, -0.95, 0.46], CLOTH, CLOTH);
    return addBlock(sculpt, [0.8, -0.1, -0.9, 0.22], [1, -0.1, -0.9, 0.24], SKIN, PLASTIC).geometry(10);
  },
};

export const DISTANT_CARGO_BIKE: Model = {
  build() {
    const sculpt = addBlock(new Sculpt(), [0.15, -0.66, -0.72, 0.2], [0.55, -0.7, -0.82, 0.24], TROUSERS);
    addBlock(sculpt, [0.55, -0.72, -0.83, 0.25], [0.85, -0.67, -0.77, 0.32], CLOTH, CLOTH);
    addBlock(sculpt, [0.86, -0.66, -0.74, 0.11], [1, -0.66, -0.74, 0.12], SKIN, PLASTIC);
    addBlock(sculpt, [0.14, -0.26, -0.54, 0.34], [0.41, -0.16, -0.54, 0.48], PLYWOOD, PLASTIC);
    addBlock(sculpt, [0, -0.05, -0.14, 0.04], [0.27, 0, -0.19, 0.04], PLASTIC);
    return addBlock(sculpt, [0, -0.81, -0.93, 0.04], [0.36, -0.75, -1, 0.04], PLASTIC).geometry(10);
  },
};

export const DISTANT_SCOOTER: Model = {
  build() {
    const sculpt = addBlock(new Sculpt(), [0, 0, -1, 0.1], [0.09, 0, -1, 0.16], PLASTIC, PLASTIC);
    addBlock(sculpt, [0.09, -0.08, -0.14, 0.06], [0.62, -0.25, -0.3, 0.06], PLASTIC);
    addBlock(sculpt, [0.09, -0.45, -0.72, 0.16], [0.56, -0.52, -0.7, 0.3], TROUSERS);
    addBlock(sculpt, [0.56, -0.48, -0.7, 0.36], [0.86, -0.47, -0.66, 0.4], CLOTH, CLOTH);
    return addBlock(sculpt, [0.87, -0.47, -0.63, 0.14], [1, -0.47, -0.63, 0.15], SKIN, PLASTIC).geometry(10);
  },
};

/** For the farthest, and for plain parts such as a lorry's frame. */
export const BLOCK: Model = {
  build: () => addBlock(new Sculpt(), [0, 0, -1, 0.5], [1, 0, -1, 0.5], CLOTH, CLOTH).geometry(10),
};

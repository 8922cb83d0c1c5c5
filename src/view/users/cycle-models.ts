import { CatmullRomCurve3, TorusGeometry, TubeGeometry, Vector3 } from "three";
import type { Model } from "./batches.ts";
import * as F from "./finishes.ts";
import { points, slices } from "./measurements.ts";
import { type Point, Sculpt, SIDES } from "./sculpt.ts";

/** A town bicycle with its rider, in metres, with the tip of the front wheel at the origin. */
export const BICYCLE = {
  length: 1.72,
  width: 0.65,
  height: 1.74,
  wheelRadius: 0.34,
  frontHub: [-0.34, 0, 0.34],
  rearHub: [-1.38, 0, 0.34],
  bottomBracket: [-0.95, 0, 0.28],
  crank: 0.165,
  saddle: [-1.15, 0, 0.9],
  /** Both lie on the steering axis. */
  crown: [-0.49, 0, 0.72],
  headTop: [-0.526, 0, 0.84],
  /** The middle of the left grip. */
  grip: [-0.61, 0.25, 1.01],
} as const;

export const MOTORCYCLE = {
  length: 2.1,
  width: 0.8,
  height: 1.62,
  wheelRadius: 0.31,
  frontHub: [-0.31, 0, 0.31],
  rearHub: [-1.76, 0, 0.31],
  saddle: [-1.38, 0, 0.8],
  grip: [-0.76, 0.32, 1.06],
  peg: [-1.22, 0.22, 0.36],
} as const;

export const beside = ([x, , z]: Point, y: number): Point => [x, y, z];

/** A strip over a wheel, between two angles up from straight ahead. */
export function addMudguard(sculpt: Sculpt, [x, , z]: Point, from: number, to: number, steps: number): void {
  const radius = z + 0.02;
  const at = (step: number, y: number): Point => {
    const angle = from + ((to - from) * step) / steps;
    return [x + radius * Math.cos(angle), y, z + radius * Math.sin(angle)];
  };
  for (let step = 0; step < steps; step++) {
    sculpt.sheet([at(step, -0.034), at(step, 0.034), at(step + 1, 0.034), at(step + 1, -0.034)], F.PAINT);
  }
}

const SEAT_LUG: Point = [-1.1, 0, 0.76];

/** What all pedal cycles share: everything from the seat tube back, but for the wheel. */
export function addRearFrame(sculpt: Sculpt): Sculpt {
  const { bottomBracket, rearHub, saddle } = BICYCLE;
  sculpt
    .tube([SEAT_LUG, bottomBracket], 0.021, F.PAINT)
    .tube([SEAT_LUG, saddle], 0.013, F.METAL, 5)
    .ball([saddle[0], 0, saddle[2]], [0.14, 0.08, 0.03], F.RUBBER, 6)
    .tube([beside(bottomBracket, -0.045), beside(bottomBracket, -0.05)], 0.095, F.GREY, 10, true)
    .box([-1.44, 0, 0.735], [0.36, 0.12, 0.015], F.PLASTIC)
    .box([-1.63, 0, 0.71], [0.025, 0.09, 0.045], F.TAIL_LAMP);
  for (const side of SIDES) {
    const dropout = beside(rearHub, 0.06 * side);
    sculpt.tube([bottomBracket, dropout, SEAT_LUG], 0.011, F.PAINT, 4);
    sculpt.tube([dropout, [-1.54, 0.055 * side, 0.73]], 0.006, F.PLASTIC, 3);
  }
  addMudguard(sculpt, rearHub, 0.3, 2.75, 7);
  return sculpt;
}

export const BICYCLE_FRAME: Model = {
  castsShadow: true,
  build: () =>
    addRearFrame(new Sculpt())
      .tube([BICYCLE.bottomBracket, [-0.495, 0, 0.74]], 0.021, F.PAINT)
      .tube([SEAT_LUG, [-0.52, 0, 0.82]], 0.018, F.PAINT, 8)
      .tube([BICYCLE.crown, BICYCLE.headTop], 0.021, F.PAINT, 10, true)
      .geometry(75),
};

const STEM_TOP: Point = [-0.562, 0, 0.96];
const CLAMP: Point = [-0.55, 0, 0.975];

function addFork(sculpt: Sculpt, around: number): Sculpt {
  const { crown, headTop, frontHub } = BICYCLE;
  for (const side of SIDES) {
    sculpt.tube([crown, [-0.475, 0.05 * side, 0.68], beside(frontHub, 0.05 * side)], 0.013, F.PAINT, around);
  }
  addMudguard(sculpt, frontHub, 1.75, 3.2, around + 2);
  sculpt.tube([headTop, STEM_TOP, CLAMP], 0.01, F.METAL, around, true);
  const lamp: Point = [-0.41, 0.06, 0.68];
  sculpt.tube([[-0.48, 0.06, 0.68], lamp], 0.028, F.PLASTIC, around, true);
  return sculpt.ball(lamp, [0.014, 0.027, 0.027], F.HEAD_LAMP, 6);
}

/** The left half of the handlebar, from the clamp to the end. */
const BAR: Point[] = [CLAMP, [-0.55, 0.07, 0.978], [-0.58, 0.17, 1.01], [-0.632, 0.31, 1.01]];
const mirrored = (path: Point[], side: number): Point[] => path.map(([x, y, z]) => [x, y * side, z]);

export const BICYCLE_FORK: Model = {
  build() {
    const sculpt = addFork(new Sculpt(), 4);
    for (const side of SIDES) sculpt.tube(mirrored(BAR, side), 0.013, F.PLASTIC, 4);
    return sculpt.geometry(95);
  },
};

function addCurve(
  sculpt: Sculpt,
  path: Point[],
  radius: number,
  finish: F.Finish,
  steps: number,
  around: number,
): void {
  const curve = new CatmullRomCurve3(path.map((point) => new Vector3(...point)));
  sculpt.add(new TubeGeometry(curve, steps, radius, around), finish);
}

const GLOVE: F.Finish = { colour: 0x30363f, gloss: 0.15 };
const FINGER: F.Finish = { colour: 0xc99470, gloss: 0.2 };

/** A hand in a fingerless glove, closed round a grip. */
function addHand(sculpt: Sculpt, side: number): void {
  const [x, y, z] = BICYCLE.grip;
  sculpt.ball([x - 0.022, (y + 0.003) * side, z + 0.02], [0.056, 0.045, 0.022], GLOVE, 10);
  const cuff = points(x - 0.1, y + 0.004, z + 0.028, x - 0.04, y + 0.003, z + 0.02);
  sculpt.tube(mirrored(cuff, side), 0.027, GLOVE, 8);
  for (const across of [-0.03, -0.01, 0.01, 0.029]) {
    const [back, at] = [x - 0.36 * across, y + across];
    const finger: Point[] = [
      [back, at, z + 0.026],
      [back + 0.03, at, z + 0.024],
      [back + 0.04, at, z - 0.002],
      [back + 0.015, at, z - 0.024],
    ];
    addCurve(sculpt, mirrored(finger, side), 0.0098, FINGER, 5, 5);
  }
  const thumb: Point[] = [
    [x - 0.04, y - 0.03, z + 0.012],
    [x - 0.018, y - 0.056, z + 0.004],
    [x + 0.006, y - 0.062, z - 0.016],
  ];
  addCurve(sculpt, mirrored(thumb, side), 0.0115, FINGER, 4, 6);
}

function addControls(sculpt: Sculpt, side: number): void {
  /** A path through points that are given from the middle of the left grip. */
  const atGrip = (...numbers: number[]): Point[] => {
    const [x, y, z] = BICYCLE.grip;
    return points(...numbers).map(([ahead, out, up]) => [x + ahead, (y + out) * side, z + up]);
  };
  addCurve(sculpt, mirrored([beside(CLAMP, -0.01), ...BAR.slice(1)], side), 0.0115, F.METAL, 8, 8);
  sculpt.tube(atGrip(0.023, -0.06, 0, -0.027, 0.072, 0), 0.017, F.RUBBER, 8, true);
  sculpt.tube(atGrip(0.025, -0.08, 0, 0.075, -0.075, -0.012), 0.014, F.PLASTIC, 6, true);
  addCurve(sculpt, atGrip(0.075, -0.075, -0.012, 0.08, -0.03, -0.018, 0.055, 0.055, -0.024), 0.006, F.METAL, 4, 4);
  const cable = atGrip(0.075, -0.08, -0.012, 0.13, -0.13, -0.06, 0.12, -0.15, -0.16, 0.09, -0.23, -0.22);
  addCurve(sculpt, cable, 0.0025, F.BLACK, 10, 3);
}

const BELL: F.Finish = { colour: 0xd9b35c, gloss: 0.8 };

/** The fork and handlebar as their own rider sees them, from an arm's length, with the hands on the grips. */
export const OWN_FORK: Model = {
  castsShadow: true,
  build() {
    const sculpt = addFork(new Sculpt(), 8);
    for (const side of SIDES) {
      addControls(sculpt, side);
      addHand(sculpt, side);
    }
    sculpt.tube([beside(CLAMP, -0.025), beside(CLAMP, 0.025)], 0.017, F.METAL, 8, true);
    return sculpt.ball([-0.56, 0.125, 1.02], [0.026, 0.026, 0.017], BELL, 10).geometry(75);
  },
};

const REFLECTOR: F.Finish = { colour: 0xf0a020 };

/** About its hub, turning about y. */
export const SPOKED_WHEEL: Model = {
  castsShadow: true,
  build() {
    const ring = (radius: number, thickness: number, around: number): TorusGeometry =>
      new TorusGeometry(radius, thickness, around, 22).rotateX(Math.PI / 2);
    const sculpt = new Sculpt().add(ring(0.313, 0.027, 5), F.RUBBER).add(ring(0.289, 0.012, 3), F.METAL);
    const at = (angle: number, radius: number): Point => [radius * Math.cos(angle), 0, radius * Math.sin(angle)];
    for (let spoke = 0; spoke < 14; spoke++) {
      const angle = (2 * Math.PI * spoke) / 14;
      sculpt.sheet([at(angle - 0.5, 0.008), at(angle, 0.3), at(angle + 0.5, 0.008)], F.METAL);
    }
    sculpt.sheet([at(0, 0.19), at(0, 0.22), at(0.4, 0.22), at(0.4, 0.19)], REFLECTOR);
    const hub = points(0, -0.05, 0, 0, 0.05, 0);
    return sculpt.tube(hub, 0.022, F.METAL, 5).geometry(80);
  },
};

/** With its rider's helmet. */
export const MOTORCYCLE_BODY: Model = {
  castsShadow: true,
  build() {
    const { frontHub, rearHub, grip } = MOTORCYCLE;
    const yoke: Point = [-0.66, 0, 1.0];
    const exhaust = points(-1.2, -0.18, 0.28, -1.9, -0.2, 0.46);
    const sculpt = new Sculpt()
      .ball([-0.95, 0, 0.82], [0.32, 0.17, 0.15], F.PAINT)
      .ball([-1.42, 0, 0.76], [0.36, 0.15, 0.07], F.RUBBER)
      .ball([-1.75, 0, 0.78], [0.33, 0.12, 0.08], F.PAINT)
      .ball([-0.33, 0, 0.6], [0.24, 0.08, 0.06], F.PAINT, 6)
      .ball([-0.56, 0, 0.92], [0.13, 0.14, 0.15], F.PAINT)
      .ball([-0.46, 0, 0.9], [0.05, 0.08, 0.075], F.HEAD_LAMP, 6)
      .stack(slices(0.2, 0, 0, -1.02, 0.2, 0.28, 0.17, -1.02, 0.72, 0.42, 0.15, -1.1), F.PLASTIC, 6)
      .ball([-1.12, 0, 1.49], [0.15, 0.125, 0.14], F.WHITE, 10)
      .ball([-1.06, 0, 1.5], [0.105, 0.112, 0.062], F.GLASS)
      .box([-2.07, 0, 0.78], [0.05, 0.13, 0.05], F.TAIL_LAMP)
      .tube(exhaust, 0.05, F.METAL, 6, true);
    for (const side of SIDES) {
      sculpt.tube([beside(frontHub, 0.09 * side), beside(yoke, 0.09 * side)], 0.024, F.METAL, 5);
      sculpt.tube([yoke, beside(grip, (grip[1] + 0.06) * side)], 0.016, F.PLASTIC, 4);
      sculpt.tube([beside(rearHub, 0.11 * side), [-1.2, 0.12 * side, 0.4]], 0.03, F.GREY, 4);
      for (const x of [-0.54, -2.02]) sculpt.box([x, 0.17 * side, 0.8], [0.05, 0.06, 0.04], F.indicator(side));
    }
    return sculpt.geometry(65);
  },
};

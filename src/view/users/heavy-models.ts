import { PROUD, pairs } from "./car-models.ts";
import { BLOCK, DISTANT_COACH } from "./distant-models.ts";
import * as F from "./finishes.ts";
import { Sculpt, SIDES } from "./sculpt.ts";
import type { Shell, Span } from "./shell.ts";
import { modelOfShell, type VehicleModel } from "./vehicle-model.ts";

/** `count` windows between two places, with pillars between them. */
function windowRow(from: number, to: number, count: number): Span[] {
  const pitch = (to - from) / count;
  return Array.from({ length: count }, (_, at) => [from + at * pitch + 0.06, from + (at + 1) * pitch - 0.06]);
}

/** A lamp and an indicator at each corner of an end that is `half` metres to either side. */
function addLamps(sculpt: Sculpt, x: number, facing: number, half: number, z: number, lamp: F.Finish): void {
  for (const side of SIDES) {
    sculpt.plate(x + facing * PROUD, facing, [(half - 0.52) * side, (half - 0.2) * side], [z, z + 0.16], lamp);
    sculpt.box([x - facing * 0.04, (half - 0.08) * side, z + 0.08], [0.1, 0.22, 0.16], F.indicator(side));
  }
}

/** Two-leaf doors on both sides, so that the vehicle suits either kind of traffic. */
function addDoors(sculpt: Sculpt, { width, floor }: Shell, middles: number[], top: number): void {
  for (const side of SIDES) {
    for (const middle of middles) {
      sculpt.panel(width / 2 + PROUD, side, [-middle + 0.64, -middle - 0.64], [floor + 0.04, top], F.PLASTIC);
      for (const leaf of [-middle + 0.57, -middle - 0.05]) {
        sculpt.panel(width / 2 + 2 * PROUD, side, [leaf, leaf - 0.52], [floor + 0.3, top - 0.1], F.LIT_GLASS);
      }
    }
  }
}

const CAB_SHELL: Shell = {
  ...{ length: 2.1, width: 2.45, height: 3, floor: 0.36, tumblehome: 0.95, header: 0.45, wheelRadius: 0.48 },
  belt: pairs(0, 1.6, 2.1, 1.6),
  roof: pairs(0, 1.66, 0.2, 2.6, 0.6, 2.94, 2.1, 3),
  plan: pairs(0, 0.9, 0.2, 0.99, 2.1, 0.99),
  windows: pairs(0.2, 1.4),
  screens: pairs(0, 0.2),
  axles: [1.25],
};

export const LORRY_CAB: VehicleModel = {
  ...modelOfShell(CAB_SHELL, DISTANT_COACH, (sculpt) => {
    addLamps(sculpt, 0, 1, 1.1, 0.62, F.HEAD_LAMP);
    for (const z of [0.92, 1.1, 1.28]) sculpt.plate(PROUD, 1, [-0.75, 0.75], [z, z + 0.12], F.BLACK);
    sculpt.plate(PROUD, 1, [-0.26, 0.26], [0.5, 0.61], F.WHITE);
    for (const side of SIDES) sculpt.box([-0.25, 1.24 * side, 2.1], [0.1, 0.16, 0.45], F.PLASTIC);
  }),
  steers: true,
};

/** A box body on a frame. Lorry and trailer differ in their axles. */
export const CARGO_BODY: VehicleModel = {
  ...{ length: 8, width: 2.5, height: 3.5, axles: [], wheelRadius: 0.52, steers: false, castsShadow: true },
  distant: BLOCK,
  build() {
    const sculpt = new Sculpt()
      .box([-4, 0, 2.33], [8, 2.48, 2.34], F.WHITE)
      .box([-4, 0, 1.12], [8, 2.5, 0.1], F.GREY)
      .box([-4, 0, 0.82], [7.9, 1.5, 0.5], F.BLACK)
      .box([-7.96, 0, 0.62], [0.06, 2.4, 0.26], F.PLASTIC);
    addLamps(sculpt, -7.99, -1, 1.2, 0.54, F.TAIL_LAMP);
    for (const y of [-0.7, -0.3, 0, 0.3, 0.7])
      sculpt.plate(-8 - PROUD, -1, [y - 0.015, y + 0.015], [1.2, 3.45], F.GREY);
    for (const side of SIDES) {
      sculpt.panel(1.24 + PROUD, side, [0, -8], [1.45, 1.95], F.PAINT);
      for (const z of [0.5, 0.78]) sculpt.box([-3, 1.2 * side, z], [2, 0.04, 0.1], F.GREY);
    }
    return sculpt.geometry();
  },
};

function coachShell(shell: Pick<Shell, "length" | "roof" | "plan" | "windows"> & Partial<Shell>): Shell {
  return {
    ...{ width: 2.5, height: 3.2, floor: 0.28, tumblehome: 0.985, header: 0.48, wheelRadius: 0.47 },
    ...{ belt: pairs(0, 1.25, shell.length, 1.25), screens: [], axles: [], glass: F.LIT_GLASS, top: F.WHITE },
    ...shell,
  };
}

function addBusFront(sculpt: Sculpt): void {
  addLamps(sculpt, 0, 1, 1.15, 0.6, F.HEAD_LAMP);
  sculpt.plate(PROUD, 1, [-0.26, 0.26], [0.42, 0.53], F.WHITE);
  sculpt.box([-0.3, 0, 2.7], [0.3, 1.9, 0.32], F.BLACK);
  sculpt.plate(-0.14, 1, [-0.8, -0.55], [2.61, 2.79], F.DISPLAY).plate(-0.14, 1, [-0.4, 0.8], [2.65, 2.75], F.DISPLAY);
  for (const side of SIDES) sculpt.box([-0.15, 1.24 * side, 2.25], [0.1, 0.16, 0.38], F.PLASTIC);
}

function addBusRear(sculpt: Sculpt, length: number): void {
  addLamps(sculpt, -length, -1, 1.18, 0.95, F.TAIL_LAMP);
  sculpt.plate(-length - PROUD, -1, [-0.95, 0.95], [1.8, 2.55], F.GLASS);
  sculpt.plate(-length - PROUD, -1, [-0.55, 0.55], [0.75, 1.4], F.DARK_PAINT);
  sculpt.plate(-length - PROUD, -1, [-0.26, 0.26], [0.5, 0.61], F.WHITE);
}

const BUS_SHELL = coachShell({
  length: 12,
  belt: pairs(0, 1.05, 1.9, 1.25, 12, 1.25),
  roof: pairs(0, 1.1, 0.1, 2.2, 0.25, 2.86, 0.7, 3, 11.8, 3, 12, 2.9),
  plan: pairs(0, 0.92, 0.25, 1, 11.8, 1, 12, 0.95),
  windows: windowRow(0.25, 11.5, 7),
  screens: pairs(0, 0.25),
  axles: [2.7, 8.7],
});

export const BUS = modelOfShell(BUS_SHELL, DISTANT_COACH, (sculpt) => {
  addBusFront(sculpt);
  addBusRear(sculpt, 12);
  addDoors(sculpt, BUS_SHELL, [1.15, 6.6], 2.52);
  sculpt.box([-4, 0, 3.08], [2.6, 1.7, 0.24], F.WHITE);
});

const BUS_TRAILER_SHELL = coachShell({
  length: 7,
  roof: pairs(0, 3, 6.8, 3, 7, 2.9),
  plan: pairs(0, 1, 6.8, 1, 7, 0.95),
  windows: windowRow(0.2, 6.5, 4),
  axles: [4],
});

export const BUS_TRAILER = modelOfShell(BUS_TRAILER_SHELL, DISTANT_COACH, (sculpt) => {
  addBusRear(sculpt, 7);
  addDoors(sculpt, BUS_TRAILER_SHELL, [2.3], 2.52);
});

const RAIL = { length: 9, height: 3.4, floor: 0.2, top: F.GREY, header: 0.55 };

function addRailFittings(sculpt: Sculpt, shell: Shell, doors: number[]): void {
  addDoors(sculpt, shell, doors, 2.47);
  sculpt.box([-6, 0, 3.1], [3, 1.6, 0.26], F.GREY).box([-4.5, 0, 0.12], [3.2, 1.7, 0.24], F.BLACK);
  for (const side of SIDES) sculpt.panel(1.25 + PROUD / 2, side, [-1.8, -9], [0.72, 0.9], F.WHITE);
}

const RAIL_CAB_SHELL = coachShell({
  ...RAIL,
  belt: pairs(0, 1.05, 1.8, 1.2, 9, 1.2),
  roof: pairs(0, 1.1, 0.3, 2.05, 0.8, 2.75, 1.8, 3, 9, 3),
  plan: pairs(0, 0.66, 0.3, 0.8, 0.8, 0.92, 1.8, 1, 9, 1),
  windows: windowRow(0.5, 8.8, 5),
  screens: pairs(0, 0.8),
});

/** The end of a tram or a train. At the rear it is turned round, and shows its tail lamps. */
export const RAIL_CAB = modelOfShell(RAIL_CAB_SHELL, DISTANT_COACH, (sculpt) => {
  addRailFittings(sculpt, RAIL_CAB_SHELL, [3, 7.8]);
  addLamps(sculpt, 0, 1, 0.84, 0.72, F.HEAD_LAMP);
  for (const side of SIDES) sculpt.plate(PROUD, 1, [0.32 * side, 0.64 * side], [0.56, 0.67], F.TAIL_LAMP);
  sculpt.box([-0.75, 0, 2.62], [0.2, 1.1, 0.14], F.DISPLAY);
});

const RAIL_COACH_SHELL = coachShell({
  ...RAIL,
  belt: pairs(0, 1.2, 9, 1.2),
  roof: pairs(0, 3, 9, 3),
  plan: pairs(0, 1, 9, 1),
  windows: windowRow(0.2, 8.8, 5),
});

export const RAIL_COACH = modelOfShell(RAIL_COACH_SHELL, DISTANT_COACH, (sculpt) => {
  addRailFittings(sculpt, RAIL_COACH_SHELL, [4.5]);
  for (const side of SIDES) sculpt.panel(1.25 + PROUD / 2, side, [0, -1.8], [0.72, 0.9], F.WHITE);
  sculpt.box([-2.4, 0, 3.38], [0.12, 1.4, 0.04], F.PLASTIC);
  const knee = [-3.6, 0, 3.2] as const;
  sculpt.tube([[-2.2, 0, 3], knee, [-2.4, 0, 3.36]], 0.03, F.PLASTIC, 4);
});

import type { Model } from "./batches.ts";
import { DISTANT_CAR, DISTANT_VAN } from "./distant-models.ts";
import * as F from "./finishes.ts";
import { type Point, Sculpt, SIDES } from "./sculpt.ts";
import { type Shell, valueAt } from "./shell.ts";
import { modelOfShell, type VehicleModel } from "./vehicle-model.ts";

/** Pairs from a flat list, which reads better as a drawing's measurements. */
export function pairs(...numbers: number[]): [number, number][] {
  return numbers.flatMap((first, at) => (at % 2 === 0 ? [[first, numbers[at + 1]] as [number, number]] : []));
}

function carShell(
  shell: Pick<Shell, "length" | "belt" | "roof" | "windows" | "screens" | "axles"> & Partial<Shell>,
): Shell {
  const { length } = shell;
  return {
    ...{ width: 1.8, height: 1.48, floor: 0.19, tumblehome: 0.76, header: 0.085, wheelRadius: 0.325 },
    plan: pairs(0, 0.74, 0.2, 0.92, 0.55, 1, length - 0.55, 1, length - 0.16, 0.94, length, 0.82),
    corners: { front: F.HEAD_LAMP, rear: F.TAIL_LAMP },
    ...shell,
  };
}

export const HATCHBACK = carShell({
  length: 4.2,
  belt: pairs(0, 0.68, 0.2, 0.78, 1.05, 0.92, 3.5, 1.0, 4.04, 1.0, 4.2, 0.92),
  roof: pairs(1.05, 0.98, 1.8, 1.42, 2.3, 1.48, 3.1, 1.46, 3.66, 1.4, 4.04, 1.06, 4.2, 0.9),
  windows: pairs(1.22, 2.36, 2.46, 3.4),
  screens: pairs(1.05, 1.8, 3.66, 4.04),
  axles: [0.84, 3.46],
  door: [1.26, 2.4],
  seams: [1.26, 2.4],
});

const SALOON = carShell({
  length: 4.7,
  belt: pairs(0, 0.66, 0.2, 0.76, 1.3, 0.92, 4.0, 1.0, 4.54, 0.99, 4.7, 0.92),
  roof: pairs(1.3, 0.98, 2.05, 1.42, 2.55, 1.48, 3.3, 1.43, 4.0, 1.07, 4.54, 1, 4.7, 0.9),
  windows: pairs(1.45, 2.58, 2.68, 3.6),
  screens: pairs(1.3, 2.05, 3.3, 4.0),
  axles: [0.88, 3.68],
  door: [1.42, 2.62],
  seams: [1.42, 2.62],
});

const ESTATE = carShell({
  length: 4.75,
  belt: pairs(0, 0.67, 0.2, 0.77, 1.25, 0.92, 4.59, 0.99, 4.75, 0.93),
  roof: pairs(1.25, 0.98, 2.0, 1.42, 2.5, 1.48, 4.25, 1.43, 4.59, 1.06, 4.75, 0.9),
  windows: pairs(1.4, 2.52, 2.62, 3.48, 3.56, 4.25),
  screens: pairs(1.25, 2.0, 4.25, 4.59),
  axles: [0.88, 3.68],
  door: [1.38, 2.56],
  seams: [1.38, 2.56],
});

const OFF_ROADER = carShell({
  ...{ length: 4.6, width: 1.86, height: 1.66, floor: 0.28, wheelRadius: 0.375, tumblehome: 0.82 },
  belt: pairs(0, 0.9, 0.2, 0.99, 1.2, 1.08, 4.44, 1.14, 4.6, 1.1),
  roof: pairs(1.2, 1.14, 1.78, 1.6, 2.3, 1.66, 4.2, 1.63, 4.44, 1.22, 4.6, 1.1),
  windows: pairs(1.35, 2.44, 2.54, 3.38, 3.48, 4.08),
  screens: pairs(1.2, 1.78, 4.2, 4.44),
  axles: [0.88, 3.62],
  door: [1.36, 2.48],
  seams: [1.36, 2.48],
});

const PANEL_VAN = carShell({
  ...{ length: 5.4, width: 2, height: 2.3, floor: 0.26, wheelRadius: 0.35, tumblehome: 0.88, header: 0.42 },
  belt: pairs(0, 0.92, 0.2, 1.05, 0.8, 1.22, 5.4, 1.24),
  roof: pairs(0.8, 1.28, 1.5, 1.98, 2.1, 2.27, 2.5, 2.3, 5.32, 2.3, 5.4, 2.24),
  plan: pairs(0, 0.78, 0.2, 0.93, 0.55, 1, 5.32, 1, 5.4, 0.97),
  windows: pairs(1.25, 2.25),
  screens: pairs(0.8, 1.5),
  axles: [0.92, 4.3],
  door: [1.34, 2.34],
  seams: [1.34, 2.34, 3.7],
});

/** How far lamps and plates stand off the body, in metres: enough not to flicker. */
export const PROUD = 0.006;

function addFace(sculpt: Sculpt, shell: Shell): void {
  const half = (shell.width / 2) * valueAt(shell.plan, 0);
  const top = valueAt(shell.belt, 0);
  const low = shell.floor + 0.1;
  sculpt.plate(PROUD, 1, [-half * 0.5, half * 0.5], [top - 0.15, top - 0.03], F.BLACK);
  sculpt.plate(PROUD, 1, [-half * 0.85, half * 0.85], [low, low + 0.1], F.BLACK);
  sculpt.plate(2 * PROUD, 1, [-0.26, 0.26], [low + 0.07, low + 0.18], F.WHITE);
  for (const side of SIDES) {
    sculpt.plate(PROUD, 1, [half * 0.56 * side, half * 0.97 * side], [top - 0.13, top - 0.01], F.HEAD_LAMP);
    sculpt.box([-0.06, half * 0.92 * side, top - 0.175], [0.135, 0.24, 0.045], F.indicator(side));
  }
}

function addTail(sculpt: Sculpt, shell: Shell): void {
  const x = -shell.length - PROUD;
  const half = (shell.width / 2) * valueAt(shell.plan, shell.length);
  const top = valueAt(shell.belt, shell.length);
  sculpt.plate(x, -1, [-half, half], [shell.floor + 0.1, shell.floor + 0.22], F.PLASTIC);
  sculpt.plate(x, -1, [-0.26, 0.26], [top - 0.32, top - 0.21], F.WHITE);
  for (const side of SIDES) {
    sculpt.plate(x, -1, [half * 0.55 * side, half * 0.97 * side], [top - 0.13, top - 0.01], F.TAIL_LAMP);
    sculpt.plate(x, -1, [half * 0.55 * side, half * 0.7 * side], [top - 0.19, top - 0.13], F.REVERSE_LAMP);
    sculpt.box([x + 0.05, half * 0.88 * side, top - 0.165], [0.1, half * 0.34, 0.065], F.indicator(side));
  }
  const spoiler = shell.screens[1]?.[0] ?? shell.length;
  sculpt.box([-spoiler - 0.02, 0, valueAt(shell.roof, spoiler) - 0.025], [0.06, 0.34, 0.035], F.BRAKE_LAMP);
}

function addMirrorsAndHandles(sculpt: Sculpt, shell: Shell): void {
  const [hinge, latch] = shell.door ?? [0, 0];
  const half = shell.width / 2;
  const belt = valueAt(shell.belt, latch);
  for (const side of SIDES) {
    sculpt.box([-hinge - 0.12, (half + 0.01) * side, belt + 0.06], [0.08, 0.17, 0.11], F.PLASTIC);
    sculpt.plate(
      -hinge - 0.16 - PROUD,
      -1,
      [(half - 0.065) * side, (half + 0.085) * side],
      [belt + 0.015, belt + 0.105],
      F.GLASS,
    );
    sculpt.panel(half + PROUD, side, [-hinge + 0.14, -hinge + 0.04], [belt - 0.25, belt - 0.21], F.indicator(side));
    for (const handle of shell.windows.length > 1 ? [latch, latch + 0.85] : [latch]) {
      sculpt.panel(half + PROUD, side, [-handle + 0.28, -handle + 0.1], [belt - 0.19, belt - 0.155], F.PLASTIC);
    }
  }
}

function carModel(shell: Shell, distant: Model, extra?: (sculpt: Sculpt) => void): VehicleModel {
  return modelOfShell(shell, distant, (sculpt) => {
    addFace(sculpt, shell);
    addTail(sculpt, shell);
    addMirrorsAndHandles(sculpt, shell);
    extra?.(sculpt);
  });
}

function addVanDoors(sculpt: Sculpt): void {
  const x = -PANEL_VAN.length - PROUD;
  sculpt.plate(x, -1, [-0.008, 0.008], [0.5, 2.15], F.DARK_PAINT);
  for (const side of SIDES) {
    sculpt.plate(x, -1, [0.08 * side, 0.72 * side], [1.42, 1.92], F.GLASS);
    sculpt.panel(1 + PROUD, side, [-1.4, -3.8], [0.55, 0.66], F.PLASTIC);
  }
}

export const CARS = {
  hatchback: carModel(HATCHBACK, DISTANT_CAR),
  saloon: carModel(SALOON, DISTANT_CAR),
  estate: carModel(ESTATE, DISTANT_CAR),
  offRoader: carModel(OFF_ROADER, DISTANT_CAR),
};
export const VAN = carModel(PANEL_VAN, DISTANT_VAN, addVanDoors);

/** Of radius 1 and width 1, turning about y, with a rim on each side. */
export const WHEEL: Model = {
  build() {
    const steps = 15;
    const sculpt = new Sculpt();
    const at = (step: number, radius: number, y: number): Point => {
      const angle = (2 * Math.PI * step) / steps;
      return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
    };
    for (let step = 0; step < steps; step++) {
      sculpt.face([at(step, 1, -0.42), at(step, 1, 0.42), at(step + 1, 1, 0.42), at(step + 1, 1, -0.42)], F.RUBBER);
      for (const side of SIDES) {
        const wall = [at(step, 1, 0.42), at(step, 0.68, 0.5), at(step + 1, 0.68, 0.5), at(step + 1, 1, 0.42)];
        const spoke = [at(step, 0.68, 0.5), at(0, 0, 0.45), at(step + 1, 0.68, 0.5)];
        sculpt.face(wall, F.RUBBER, side).face(spoke, step % 3 === 0 ? F.PLASTIC : F.METAL, side);
      }
    }
    return sculpt.geometry();
  },
};

import { clamp, lerp } from "../../base/geometry/scalar.ts";
import type { Model } from "./batches.ts";
import { LIGHT_BAND } from "./finishes.ts";
import { pairs } from "./measurements.ts";
import { type Point, Sculpt, SIDES } from "./sculpt.ts";
import { INDICATOR_HEIGHT, LAMP_HEIGHT, type Shell, valueAt } from "./shell.ts";

/** An upright rectangle for a text. In a model's metres, with `x` forward from its front. */
export interface TextPanel {
  middle: Point;
  /** Radians to the left of straight ahead. */
  facing: number;
  breadth: number;
  height: number;
}

/** Where a body shows its display. */
export interface DisplayFit {
  band: Model;
  panels: TextPanel[];
}

type Outline = Pick<Shell, "length" | "width" | "belt" | "plan">;

/** Metres. A band of this height is 3 pixels high at 25 m in a window of 1,280. */
const BAND_HEIGHT = 0.15;
const STANDS_OUT = 0.03;
/** Metres under the windows at which the band runs. At the nose it dips under the lamps. */
const UNDER_BELT = 0.03;
const DIP = { depth: LAMP_HEIGHT + INDICATOR_HEIGHT, from: 0.3, to: 0.6 };
/** Metres before the tail at which it ends, clear of the lamps there. */
const SHORT_OF_TAIL = 0.32;
/** A panel's height for each metre of its breadth, at most. */
const PANEL_SHAPE = 0.36;

function bandTop({ belt }: Outline, behind: number): number {
  return valueAt(belt, behind) - lerp(DIP.depth, UNDER_BELT, clamp((behind - DIP.from) / (DIP.to - DIP.from), 0, 1));
}

function bandAround(outline: Outline): Model {
  const { length, width, plan, belt } = outline;
  const end = length - SHORT_OF_TAIL;
  const bends = [0, DIP.from, DIP.to, end, ...[...plan, ...belt].map(([behind]) => behind)];
  const edge = [...new Set(bends)]
    .filter((behind) => behind <= end)
    .sort((a, b) => a - b)
    .map(
      (behind): Point => [
        STANDS_OUT - behind,
        (width / 2) * valueAt(plan, behind) + STANDS_OUT,
        bandTop(outline, behind),
      ],
    );
  const lowered = ([x, y, z]: Point): Point => [x, y, z - BAND_HEIGHT];
  return {
    build() {
      const sculpt = new Sculpt();
      const line: Point[] = [[STANDS_OUT, 0, edge[0][2]], ...edge];
      for (const side of SIDES) {
        for (const [at, to] of edge.entries())
          sculpt.face([lowered(line[at]), lowered(to), to, line[at]], LIGHT_BAND, side);
      }
      return sculpt.geometry();
    },
  };
}

function sidePanels(x: number, y: number, top: number, breadth: number, height: number): TextPanel[] {
  return SIDES.map((side) => ({
    middle: [x, y * side, top - height / 2],
    facing: (side * Math.PI) / 2,
    breadth,
    height,
  }));
}

/** The text stands upright before the windscreen, and on the flank under the band. It never rises above the roof. */
export function displayOfShell(shell: Shell): DisplayFit {
  const { length, width, height, floor, belt, bow, screens, axles, wheelRadius } = shell;
  const foot = screens[0]?.[0] ?? 0;
  const sill = valueAt(belt, foot) + 0.05;
  const breadth = 0.9 * width;
  const tall = Math.min(PANEL_SHAPE * breadth, height - sill);
  const x = Math.min(0, (bow ? valueAt(bow, foot) : 0) - foot) + STANDS_OUT;
  const front: TextPanel = { middle: [x, 0, sill + tall / 2], facing: 0, breadth, height: tall };
  // Between the wheels. A lorry's cab is too short for that, and has it over its wheel.
  const [from, to] =
    axles.length > 1 ? [axles[0] + wheelRadius + 0.08, axles[1] - wheelRadius - 0.08] : [0.15, length - 0.15];
  const along = Math.min(to - from, 2.2);
  const under = bandTop(shell, from) - BAND_HEIGHT - 0.01;
  const [top, room] = axles.length > 1 ? [under, under - floor] : [sill + tall, tall];
  const sides = sidePanels(-from - along / 2, width / 2 + STANDS_OUT, top, along, Math.min(room, PANEL_SHAPE * along));
  return { band: bandAround(shell), panels: [front, ...sides] };
}

/** A two-wheeler has no bodywork, so its display hangs round it. It is scaled from this size. */
export const OPEN_BODY = { length: 1.8, width: 0.7, height: 1.7 };

export const OPEN_DISPLAY: DisplayFit = {
  band: bandAround({ ...OPEN_BODY, belt: pairs(0, 0.78, 1.8, 0.7), plan: pairs(0, 0.5, 0.3, 1, 1.8, 1) }),
  panels: [
    { middle: [STANDS_OUT, 0, 1.12], facing: 0, breadth: 1, height: 0.4 },
    ...sidePanels(-0.95, OPEN_BODY.width / 2 + STANDS_OUT, 0.54, 1.2, 0.4),
  ],
};

import { clamp, lerp } from "../../base/geometry/scalar.ts";
import { BLACK, DARK_PAINT, type Finish, GLASS, indicator, PAINT, PLASTIC } from "./finishes.ts";
import type { Point } from "./sculpt.ts";

/** Pairs of metres behind the front and a value, joined by straight lines. */
type Curve = readonly (readonly [number, number])[];
/** From and to, in metres behind the front. */
export type Span = readonly [number, number];

/** The body of a vehicle, as a coachbuilder would draw it. Metres. */
export interface Shell {
  length: number;
  width: number;
  height: number;
  /** The gap under the sills. */
  floor: number;
  /** The height of the bonnet, the window sills and the boot lid. */
  belt: Curve;
  /** The height of the roof, where it is above the belt. */
  roof: Curve;
  /** The share of the full width, seen from above. */
  plan: Curve;
  /** How far the middle of the top lies ahead of its edges, as a curved windscreen does. */
  bow?: Curve;
  /** The share of the width that is left at the top of the windows. */
  tumblehome: number;
  /** The depth of the metal above the side windows. */
  header: number;
  windows: readonly Span[];
  /** Where the top is glass: windscreen and rear window. */
  screens: readonly Span[];
  /** Metres behind the front. */
  axles: readonly number[];
  wheelRadius: number;
  /** The front door, which swings open. */
  door?: Span;
  /** The middles of the doors that slide open. */
  slidingDoors?: readonly number[];
  /** Where door gaps run down the flank. */
  seams?: readonly number[];
  glass?: Finish;
  top?: Finish;
  /** The lamps that wrap round the corners, with indicators under them. */
  corners?: { front: Finish; rear: Finish };
  /** Whether it has the extra faces that a close look needs. */
  isRounded?: boolean;
}

/** The strips of a cross-section, from below, round the left side to the middle of the roof. */
export const BANDS = ["underside", "sill", "flank", "waist", "shoulder", "window", "rail", "top"] as const;
export type Band = (typeof BANDS)[number];

export interface ShellFace {
  /** On the left side. */
  corners: Point[];
  band: Band;
  finish: Finish;
  isDoor: boolean;
}

export const ARCH_GAP = 0.04;
/** Stands for the indicator of either side. */
export const INDICATOR = indicator(1);
/** The heights of the corner lamps and of their indicators. */
export const LAMP_HEIGHT = 0.11;
export const INDICATOR_HEIGHT = 0.055;
const LAMP_LENGTH = 0.3;
const SEAM = 0.012;
/** How far a rounded shell's bands swell, as a share of their breadth. */
const SWELL: Partial<Record<Band, number>> = { flank: 0.025, shoulder: 0.1, rail: 0.16 };

export function valueAt(curve: Curve, behind: number): number {
  const next = curve.findIndex(([at]) => at >= behind);
  if (next <= 0) return curve[next === 0 ? 0 : curve.length - 1][1];
  const [[from, low], [to, high]] = [curve[next - 1], curve[next]];
  return lerp(low, high, (behind - from) / (to - from));
}

/** The same curve with each corner eased over up to a hand's breadth to either side. */
function eased(curve: Curve): Curve {
  return curve.flatMap(([at, value], index): Curve => {
    if (index === 0 || index === curve.length - 1) return [[at, value]];
    const reach = Math.min(0.14, (at - curve[index - 1][0]) * 0.45, (curve[index + 1][0] - at) * 0.45);
    const [before, after] = [valueAt(curve, at - reach), valueAt(curve, at + reach)];
    return [
      [at - reach, before],
      [at, (before + 2 * value + after) / 4],
      [at + reach, after],
    ];
  });
}

export function rounded(shell: Shell): Shell {
  return { ...shell, roof: eased(shell.roof), plan: eased(shell.plan), isRounded: true };
}

const within = (spans: readonly Span[], behind: number): boolean =>
  spans.some(([from, to]) => behind > from && behind < to);

function undersideAt({ floor, axles, wheelRadius }: Shell, behind: number): number {
  const radius = wheelRadius + ARCH_GAP;
  const off = Math.min(...axles.map((axle) => Math.abs(behind - axle)));
  return off < radius - 1e-6 ? Math.max(floor, wheelRadius + Math.sqrt(radius ** 2 - off ** 2)) : floor;
}

/** The left half of the cross-section: the corners of `BANDS`. */
function sectionAt(shell: Shell, behind: number): Point[] {
  const half = (shell.width / 2) * valueAt(shell.plan, behind);
  const belt = valueAt(shell.belt, behind);
  const cabin = Math.max(0.06, valueAt(shell.roof, behind) - belt);
  const upper = half * lerp(0.9, shell.tumblehome, clamp(cabin / (shell.height - belt), 0, 1));
  const bottom = undersideAt(shell, behind);
  const sill = Math.max(shell.floor + 0.08, bottom + 0.02);
  const waist = Math.max(belt - LAMP_HEIGHT - INDICATOR_HEIGHT, sill + 0.01);
  // A car's flank tucks in towards the road. A coach's stays flat for its doors.
  const flankAt = (z: number): number => half - (shell.door ? 0.05 * ((waist - z) / (waist - shell.floor)) ** 2 : 0);
  const section = [
    [0, bottom],
    [flankAt(bottom) - 0.015, bottom],
    [flankAt(sill), sill],
    [half, waist],
    [half, Math.max(belt - LAMP_HEIGHT, waist + 0.01)],
    [half * Math.max(0.94, shell.tumblehome), belt],
    [upper, belt + Math.max(0.015, cabin - shell.header)],
    [upper - 0.09, belt + cabin - 0.03],
  ];
  const crown: Point = [valueAt(shell.bow ?? [[0, 0]], behind) - behind, 0, belt + cabin];
  return [...section.map(([y, z]): Point => [-behind, y, z]), crown];
}

function stationsOf(shell: Shell): number[] {
  const { length, belt, roof, plan, windows, screens, axles, door = [], seams = [] } = shell;
  const radius = shell.wheelRadius + ARCH_GAP;
  const steps = shell.isRounded ? 9 : 5;
  const arch = Array.from({ length: steps + 1 }, (_, step) => radius * Math.cos((Math.PI * step) / steps));
  const all = [
    ...[0, length, ...door, ...windows.flat(), ...screens.flat()],
    ...[...belt, ...roof, ...plan].map(([behind]) => behind),
    ...(shell.isRounded ? seams.flatMap((seam) => [seam, seam + SEAM]) : []),
    ...axles.flatMap((axle) => arch.map((off) => axle + off)),
  ];
  const millimetres = new Set(all.map((behind) => Math.round(behind * 1000) / 1000));
  return [...millimetres].filter((behind) => behind >= 0 && behind <= length).sort((a, b) => a - b);
}

function finishOf(shell: Shell, band: Band, behind: number): Finish {
  const { length, windows, screens, seams = [], glass = GLASS, top = PAINT, corners } = shell;
  if (band === "underside") return BLACK;
  if (band === "sill") return PLASTIC;
  if (band === "rail") return PAINT;
  if (band === "top") return within(screens, behind) ? GLASS : top;
  if (band === "window") {
    const isPillar = behind > windows[0]?.[0] && behind < windows[windows.length - 1][1];
    return within(windows, behind) ? glass : isPillar ? PLASTIC : PAINT;
  }
  if (shell.isRounded && seams.some((seam) => behind > seam && behind < seam + SEAM)) return DARK_PAINT;
  const fromEnd = Math.min(behind, length - behind);
  if (!corners || band === "flank" || fromEnd > LAMP_LENGTH) return PAINT;
  if (band === "waist") return fromEnd < LAMP_LENGTH / 2 ? INDICATOR : PAINT;
  return behind < length / 2 ? corners.front : corners.rear;
}

/** The line across a band, with a point in its middle where the band is curved. */
function across(shell: Shell, band: Band, from: Point, to: Point): Point[] {
  const [x, y, z] = from.map((value, axis) => (value + to[axis]) / 2);
  if (!shell.isRounded) return [from, to];
  if (band === "top") return [from, [lerp(from[0], to[0], 0.75), y, lerp(from[2], to[2], 0.75)], to];
  const swell = shell.door || band === "rail" ? SWELL[band] : undefined;
  return swell ? [from, [x, y + swell * (to[2] - from[2]), z - swell * (to[1] - from[1])], to] : [from, to];
}

/** The outline of the left half, from below: each point with the band that starts there. */
export function outlineAt(shell: Shell, behind: number): { point: Point; band: Band }[] {
  const section = sectionAt(shell, behind);
  const outline = BANDS.flatMap((band, at) =>
    across(shell, band, section[at], section[at + 1])
      .slice(0, -1)
      .map((point) => ({ point, band })),
  );
  return [...outline, { point: section[BANDS.length], band: "top" }];
}

export function facesOf(shell: Shell): ShellFace[] {
  const stations = stationsOf(shell);
  const outlines = stations.map((behind) => outlineAt(shell, behind));
  return outlines.slice(1).flatMap((rear, at) => {
    const front = outlines[at];
    const behind = (stations[at] + stations[at + 1]) / 2;
    const atDoor = within(shell.door ? [shell.door] : [], behind);
    return front.slice(0, -1).map(({ point, band }, index) => ({
      corners: [point, rear[index].point, rear[index + 1].point, front[index + 1].point],
      band,
      finish: finishOf(shell, band, behind),
      isDoor: atDoor && ["flank", "waist", "shoulder", "window"].includes(band),
    }));
  });
}

import { clamp, lerp } from "../../geometry/scalar.ts";
import { BLACK, DARK_PAINT, type Finish, GLASS, PAINT, PLASTIC, Switch, TRIM } from "./finishes.ts";
import { type Point, type Sculpt, SIDES } from "./sculpt.ts";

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
  /** The front door, which opens. */
  door?: Span;
  /** Where door gaps run down the flank. */
  seams?: readonly number[];
  glass?: Finish;
  top?: Finish;
  /** For the corners at the height of the lamps. */
  corners?: { front: Finish; rear: Finish };
}

/** The strips of a cross-section, from below, round the left side to the middle of the roof. */
const BANDS = ["underside", "sill", "flank", "shoulder", "window", "rail", "top"] as const;
type Band = (typeof BANDS)[number];

interface ShellFace {
  corners: Point[];
  band: Band;
  finish: Finish;
  isDoor: boolean;
}

const SEAM = 0.014;
const ARCH_GAP = 0.055;
const ARCH_STEPS = 6;

export function valueAt(curve: Curve, behind: number): number {
  const next = curve.findIndex(([at]) => at >= behind);
  if (next <= 0) return curve[next === 0 ? 0 : curve.length - 1][1];
  const [[from, low], [to, high]] = [curve[next - 1], curve[next]];
  return lerp(low, high, (behind - from) / (to - from));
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
  const upper = half * lerp(0.92, shell.tumblehome, clamp(cabin / (shell.height - belt), 0, 1));
  const bottom = undersideAt(shell, behind);
  const sill = Math.max(shell.floor + 0.1, bottom + 0.025);
  const section = [
    [0, bottom],
    [half * 0.96, bottom],
    [half, sill],
    [half, Math.max(belt - 0.15, sill + 0.01)],
    [half * Math.max(0.95, shell.tumblehome), belt],
    [upper, belt + Math.max(0.015, cabin - shell.header)],
    [upper - 0.09, belt + cabin - 0.025],
    [0, belt + cabin],
  ];
  return section.map(([y, z]) => [-behind, y, z]);
}

function stationsOf(shell: Shell): number[] {
  const { belt, roof, plan, windows, screens, axles, door = [], seams = [] } = shell;
  const radius = shell.wheelRadius + ARCH_GAP;
  const arch = Array.from({ length: ARCH_STEPS + 1 }, (_, step) => radius * Math.cos((Math.PI * step) / ARCH_STEPS));
  const all = [
    ...[0, shell.length, ...door, ...windows.flat(), ...screens.flat()],
    ...[...belt, ...roof, ...plan].map(([behind]) => behind),
    ...seams.flatMap((seam) => [seam, seam + SEAM]),
    ...axles.flatMap((axle) => arch.map((off) => axle + off)),
  ];
  return [...new Set(all)].filter((behind) => behind >= 0 && behind <= shell.length).sort((a, b) => a - b);
}

function finishOf(shell: Shell, band: Band, behind: number): Finish {
  const { windows, screens, seams = [], glass = GLASS, top = PAINT, corners, plan } = shell;
  if (band === "underside") return BLACK;
  if (band === "sill") return PLASTIC;
  if (band === "rail") return PAINT;
  if (band === "top") return within(screens, behind) ? GLASS : top;
  if (band === "window") {
    const isPillar = behind > windows[0]?.[0] && behind < windows[windows.length - 1][1];
    return within(windows, behind) ? glass : isPillar ? PLASTIC : PAINT;
  }
  if (seams.some((seam) => behind > seam && behind < seam + SEAM)) return DARK_PAINT;
  if (band === "shoulder" && corners && behind < plan[1][0]) return corners.front;
  return band === "shoulder" && corners && behind > plan[plan.length - 2][0] ? corners.rear : PAINT;
}

/** The left half. */
function facesOf(shell: Shell): ShellFace[] {
  const stations = stationsOf(shell);
  const sections = stations.map((behind) => sectionAt(shell, behind));
  return sections.slice(1).flatMap((rear, at) => {
    const front = sections[at];
    const behind = (stations[at] + stations[at + 1]) / 2;
    const atDoor = within(shell.door ? [shell.door] : [], behind);
    return BANDS.map((band, index) => ({
      corners: [front[index], rear[index], rear[index + 1], front[index + 1]],
      band,
      finish: finishOf(shell, band, behind),
      isDoor: atDoor && (band === "flank" || band === "shoulder" || band === "window"),
    }));
  });
}

function addEnd(sculpt: Sculpt, section: Point[], facing: number): void {
  for (let at = 1; at < section.length - 1; at++) {
    const [[x, lowY, lowZ], [, highY, highZ]] = [section[at], section[at + 1]];
    const corners: Point[] = [
      [x, -lowY, lowZ],
      [x, lowY, lowZ],
      [x, highY, highZ],
      [x, -highY, highZ],
    ];
    sculpt.face(facing > 0 ? corners : corners.reverse(), BANDS[at] === "sill" ? PLASTIC : PAINT);
  }
}

export function addShell(sculpt: Sculpt, shell: Shell): Sculpt {
  for (const { corners, finish, isDoor } of facesOf(shell)) {
    for (const side of SIDES) {
      const doorway = side > 0 ? Switch.leftDoorway : Switch.rightDoorway;
      sculpt.face(corners, isDoor ? { ...finish, switches: doorway } : finish, side);
    }
  }
  addEnd(sculpt, sectionAt(shell, 0), 1);
  addEnd(sculpt, sectionAt(shell, shell.length), -1);
  // Without these one could see through the wheel arches.
  for (const axle of shell.axles) {
    const size = 2 * (shell.wheelRadius + ARCH_GAP);
    sculpt.box([-axle, 0, (shell.floor + size) / 2], [size, shell.width - 0.62, size - shell.floor], BLACK);
  }
  return sculpt;
}

/** The front door alone, with its lining and its edge, in the place where it is shut. */
export function addDoor(sculpt: Sculpt, shell: Shell, side: number): Sculpt {
  const faces = facesOf(shell).filter(({ isDoor }) => isDoor);
  const rearEdge = Math.min(...faces.map(({ corners }) => corners[1][0]));
  for (const { corners, band, finish } of faces) {
    const lining = corners.map(([x, y, z]): Point => [x, y - (band === "window" ? 0.03 : 0.1), z]);
    sculpt.face(corners, finish, side).face(lining.toReversed(), finish === GLASS ? GLASS : TRIM, side);
    if (corners[1][0] === rearEdge) sculpt.face([corners[1], lining[1], lining[2], corners[2]], PAINT, side);
    if (band === "shoulder" || band === "window")
      sculpt.face([corners[3], corners[2], lining[2], lining[3]], PAINT, side);
  }
  return sculpt;
}

/** The cabin from within: all of it but the glass. */
export function addLining(sculpt: Sculpt, shell: Shell, light: Finish): Sculpt {
  for (const { corners, band, finish } of facesOf(shell)) {
    if (finish === GLASS || -corners[0][0] < shell.screens[0][0]) continue;
    const isUpper = BANDS.indexOf(band) >= BANDS.indexOf("window");
    for (const side of SIDES) sculpt.face(corners.toReversed(), isUpper ? light : PLASTIC, side);
  }
  return sculpt;
}

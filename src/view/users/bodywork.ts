import { BLACK, type Finish, GLASS, indicator, LIT_GLASS, PAINT, PLASTIC, Switch, TRIM } from "./finishes.ts";
import { type Point, type Sculpt, SIDES } from "./sculpt.ts";
import { ARCH_GAP, BANDS, facesOf, INDICATOR, outlineAt, type Shell, type ShellFace } from "./shell.ts";

/** A little narrower than the shell, so that it stays within a rounded one. */
const LINING_WIDTH = 0.97;

const isGlass = (finish: Finish): boolean => finish === GLASS || finish === LIT_GLASS;
const isAboveBelt = ({ band }: ShellFace): boolean => BANDS.indexOf(band) >= BANDS.indexOf("window");

/** The finish of a face on one side, made to open with its door and to clear if it is glass. */
function fitted({ finish, isDoor }: Pick<ShellFace, "finish" | "isDoor">, side: number): Finish {
  if (finish === INDICATOR) return indicator(side);
  const doorway = side > 0 ? Switch.leftDoorway : Switch.rightDoorway;
  return {
    ...finish,
    switches: (finish.switches ?? 0) | (isDoor ? doorway : 0) | (isGlass(finish) ? Switch.hollow : 0),
  };
}

/** Closes the shell at a place, with a face that looks forward (1) or back (-1). */
export function addBulkhead(sculpt: Sculpt, shell: Shell, behind: number, facing: number, finish: Finish): void {
  const outline = outlineAt(shell, behind);
  for (let at = 1; at < outline.length - 1; at++) {
    const [[, lowY, lowZ], [, highY, highZ]] = [outline[at].point, outline[at + 1].point];
    const corners: Point[] = [
      [-behind, -lowY, lowZ],
      [-behind, lowY, lowZ],
      [-behind, highY, highZ],
      [-behind, -highY, highZ],
    ];
    sculpt.face(facing > 0 ? corners : corners.reverse(), outline[at].band === "sill" ? PLASTIC : finish);
  }
}

export function addShell(sculpt: Sculpt, shell: Shell): Sculpt {
  for (const face of facesOf(shell)) for (const side of SIDES) sculpt.face(face.corners, fitted(face, side), side);
  addBulkhead(sculpt, shell, 0, 1, PAINT);
  addBulkhead(sculpt, shell, shell.length, -1, PAINT);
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
    const outside = fitted({ finish, isDoor: false }, side);
    sculpt.face(corners, outside, side).face(lining.toReversed(), isGlass(finish) ? outside : TRIM, side);
    if (corners[1][0] === rearEdge) sculpt.face([corners[1], lining[1], lining[2], corners[2]], PAINT, side);
    if (band === "shoulder") sculpt.face([corners[3], corners[2], lining[2], lining[3]], PAINT, side);
    if (band !== "window") continue;
    const frame = (points: Point[]): Point[] => points.map(([x, y, z]) => [x, (y - 0.015) * side, z]);
    sculpt.tube(frame([corners[3], corners[2], ...(corners[1][0] === rearEdge ? [corners[1]] : [])]), 0.025, PAINT, 4);
  }
  return sculpt;
}

/** The cabin from within: all of it but the glass. `light` is for the pillars and the ceiling. */
export function addLining(sculpt: Sculpt, shell: Shell, light: Finish): Sculpt {
  const start = shell.screens[0]?.[0] ?? 0;
  for (const face of facesOf(shell)) {
    if (isGlass(face.finish) || -face.corners[1][0] <= start) continue;
    const finish = isAboveBelt(face) ? light : PLASTIC;
    const corners = face.corners.map(([x, y, z]): Point => [x, y * LINING_WIDTH, z]).reverse();
    for (const side of SIDES) sculpt.face(corners, fitted({ ...face, finish }, side), side);
  }
  const inner = { ...shell, width: shell.width * LINING_WIDTH };
  addBulkhead(sculpt, inner, start, -1, PLASTIC);
  addBulkhead(sculpt, inner, shell.length, 1, PLASTIC);
  return sculpt;
}

import { type Matrix4, Vector3 } from "three";
import type { Batches } from "./batches.ts";
import { putFigure } from "./figure.ts";
import { jacketOf, outfitOf } from "./outfit.ts";
import { SIDES } from "./sculpt.ts";

/** Seated with the hips at the frame's origin, and the hands on the wheel. */
export function putDriver(batches: Batches, frame: Matrix4, variety: number): void {
  const [ankles, wrists] = [
    SIDES.map((side) => new Vector3(0.72, 0.12 * side, -0.16)),
    SIDES.map((side) => new Vector3(0.38, 0.16 * side, 0.38)),
  ];
  const posture = { hips: new Vector3(), stoop: -0.16, ankles, wrists };
  putFigure(batches, frame, posture, { ...outfitOf(variety, jacketOf(variety)), hasBackpack: false });
}

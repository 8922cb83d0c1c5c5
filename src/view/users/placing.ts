import type { Matrix4 } from "three";
import type { PointOnLine } from "../../base/geometry/polyline.ts";

/** The middle of a front, on the ground. */
export type Placing = PointOnLine;

/** Metres. */
export interface Size {
  length: number;
  width: number;
  height: number;
}

/** Writes the matrix that scales a model and stands it at a pose, `behind` metres back along its own length. */
export function place(
  target: Matrix4,
  { x, y, z, heading, pitch }: Placing,
  behind = 0,
  scaleX = 1,
  scaleY = 1,
  scaleZ = 1,
): Matrix4 {
  const cos = Math.cos(heading);
  const sin = Math.sin(heading);
  const level = Math.cos(pitch);
  const rise = Math.sin(pitch);
  // biome-ignore format: a matrix reads by rows
  return target.set(
    cos * level * scaleX, -sin * scaleY, -cos * rise * scaleZ, x - cos * level * behind,
    sin * level * scaleX, cos * scaleY, -sin * rise * scaleZ, y - sin * level * behind,
    rise * scaleX, 0, level * scaleZ, z - rise * behind,
    0, 0, 0, 1,
  );
}

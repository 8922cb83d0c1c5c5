import { Matrix4, Vector3 } from "three";
import { clamp } from "../../base/geometry/scalar.ts";
import type { Appearance } from "./appearance.ts";
import type { Batches } from "./batches.ts";
import { FIGURE_HEIGHT, type Posture, putFigure } from "./figure.ts";
import { outfitOf } from "./outfit.ts";
import { ANKLE_HEIGHT } from "./people-models.ts";
import { place } from "./placing.ts";
import { SIDES } from "./sculpt.ts";

/** Metres for two steps at an ordinary pace. */
const STRIDE = 1.4;

/** A walker standing over the origin, after `distance` metres. A foot on the ground stays where it is. */
export function walkingPosture(distance: number, speed: number): Posture {
  const vigour = clamp(Math.abs(speed) / 0.5, 0, 1);
  const phases = [0, 0.5].map((offset) => (((distance / STRIDE + offset) % 1) + 1) % 1);
  const reaches = phases.map(
    (phase) => (phase < 0.5 ? 1 - 4 * phase : -Math.cos(2 * Math.PI * (phase - 0.5))) * vigour,
  );
  const lifts = phases.map((phase) => Math.max(0, -Math.sin(2 * Math.PI * phase)) * vigour);
  const hipHeight = 0.92 - 0.055 * reaches[0] ** 2;
  return {
    hips: new Vector3(0, 0, hipHeight),
    stoop: 0.05 * vigour,
    ankles: SIDES.map(
      (side, at) => new Vector3((reaches[at] * STRIDE) / 4, 0.09 * side, ANKLE_HEIGHT + 0.055 * lifts[at]),
    ),
    toes: SIDES.map((_, at) => 0.3 * lifts[at] - 0.2 * reaches[at]),
    wrists: SIDES.map(
      (side, at) => new Vector3(0.04 - 0.19 * reaches[at], 0.22 * side, hipHeight - 0.095 + 0.04 * reaches[at] ** 2),
    ),
  };
}

/** A person keeps human proportions at any height, and stands in the middle of the body's outline. */
export function putWalker(batches: Batches, user: Appearance): void {
  const scale = user.height / FIGURE_HEIGHT;
  const frame = place(new Matrix4(), { ...user, pitch: 0 }, user.length / 2, scale, scale, scale);
  putFigure(batches, frame, walkingPosture(user.distance / scale, user.speed), outfitOf(user.variety, user.colour));
}

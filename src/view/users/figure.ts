import { Matrix4, Vector3 } from "three";
import type { Batches } from "./batches.ts";
import type { Outfit } from "./outfit.ts";
import { HAIR_CAP, HEAD, HELMET, LIMB, SHOE, TORSO, TORSO_LENGTH } from "./people-models.ts";
import { SIDES } from "./sculpt.ts";

/** Where a person's joints are, in metres. Pairs are left, then right. */
export interface Posture {
  hips: Vector3;
  /** Radians forward from upright. */
  stoop: number;
  ankles: Vector3[];
  wrists: Vector3[];
  /** Radians by which each foot points down. */
  toes?: number[];
}

/** Metres. Whoever is taller or shorter is scaled from this. */
export const FIGURE_HEIGHT = 1.74;
/** Metres. The shin is as long as the thigh, and the forearm as the upper arm. */
const THIGH = 0.42;
const UPPER_ARM = 0.28;

/** The knee or elbow between two joints, for two bones of one length, bent towards `bend`. */
function middleJoint(from: Vector3, to: Vector3, bone: number, bend: Vector3): Vector3 {
  const along = to.clone().sub(from);
  const out = Math.sqrt(Math.max(0, bone * bone - along.lengthSq() / 4));
  return bend.clone().projectOnPlane(along).setLength(out).add(from).addScaledVector(along, 0.5);
}

/** Puts a limb of this radius between two points of a frame. */
export function putLimb(
  batches: Batches,
  frame: Matrix4,
  from: Vector3,
  to: Vector3,
  radius: number,
  colour: number,
): void {
  const along = to.clone().sub(from);
  const across = new Vector3(along.z, 0, -along.x).setLength(radius);
  const beside = along.clone().cross(across).setLength(radius);
  batches.put(LIMB, new Matrix4().makeBasis(across, beside, along).setPosition(from).premultiply(frame), colour);
}

// A torso and a cap of hair, stretched, serve as these too.
const PELVIS = new Matrix4().makeScale(0.94, -0.86, -0.3).setPosition(0, 0, 0.05);
const BACKPACK = new Matrix4().makeScale(0.75, 0.78, 0.72).setPosition(-0.17, 0, 0.11);
const LONG_HAIR = new Matrix4().makeScale(0.8, 1.08, 2.1).setPosition(-0.04, 0, -0.13);

function putHead(batches: Batches, frame: Matrix4, neck: Vector3, { skin, hair, helmet, hasLongHair }: Outfit): void {
  const head = new Matrix4().makeTranslation(neck.x + 0.025, 0, neck.z + 0.2).premultiply(frame);
  batches.put(HEAD, head, skin);
  batches.put(HAIR_CAP, head, hair);
  if (helmet !== undefined) batches.put(HELMET, head, helmet);
  if (hasLongHair) batches.put(HAIR_CAP, head.multiply(LONG_HAIR), hair);
}

export function putFigure(batches: Batches, frame: Matrix4, posture: Posture, outfit: Outfit): void {
  const { hips, stoop, ankles, wrists, toes } = posture;
  const spine = new Matrix4().makeRotationY(stoop).setPosition(hips);
  const neck = new Vector3(0, 0, TORSO_LENGTH).applyMatrix4(spine);
  batches.put(TORSO, spine.premultiply(frame), outfit.top);
  batches.put(TORSO, spine.clone().multiply(PELVIS), outfit.trousers);
  if (outfit.hasBackpack) batches.put(TORSO, spine.multiply(BACKPACK), outfit.trousers);
  if (!outfit.without?.head) putHead(batches, frame, neck, outfit);
  for (const [at, side] of SIDES.entries()) {
    const hip = hips.clone().setY(0.085 * side);
    const knee = middleJoint(hip, ankles[at], THIGH, new Vector3(1, 0.08 * side, 0.2));
    putLimb(batches, frame, hip, knee, 0.084, outfit.trousers);
    putLimb(batches, frame, knee, ankles[at], 0.063, outfit.trousers);
    batches.put(
      SHOE,
      new Matrix4()
        .makeRotationY(toes?.[at] ?? 0)
        .setPosition(ankles[at])
        .premultiply(frame),
      0x2a2a2e,
    );
    const shoulder = new Vector3(neck.x, 0.175 * side, neck.z - 0.05);
    const elbow = middleJoint(shoulder, wrists[at], UPPER_ARM, new Vector3(-1, 0.15 * side, -0.5));
    putLimb(batches, frame, shoulder, elbow, 0.053, outfit.top);
    putLimb(batches, frame, elbow, wrists[at], 0.042, outfit.top);
    if (outfit.without?.hands) continue;
    const fingertips = wrists[at].clone().sub(elbow).setLength(0.11).add(wrists[at]);
    putLimb(batches, frame, wrists[at], fingertips, 0.03, outfit.skin);
  }
}

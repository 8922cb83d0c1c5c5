import { Euler, Matrix4, Vector3 } from "three";
import type { Batches } from "./batches.ts";
import { BLOCK } from "./distant-models.ts";
import type { Outfit } from "./outfit.ts";
import { HAIR_CAP, HEAD, HELMET, LIMB, SHOE, TORSO, TORSO_LENGTH } from "./people-models.ts";
import { ADULT, type Physique } from "./physique.ts";
import { SIDES } from "./sculpt.ts";

/** Where a person's joints are, in metres. Pairs are left, then right. */
export interface Posture {
  hips: Vector3;
  /** Radians forward from upright. */
  stoop: number;
  /** Radians to the left of the hips' heading, of the shoulders and of the head. */
  twist?: number;
  gaze?: number;
  ankles: Vector3[];
  wrists: Vector3[];
  /** Radians by which each foot points down. */
  toes?: number[];
}

type Trunk = Pick<Posture, "hips" | "stoop" | "twist">;

function spineOf({ hips, stoop, twist = 0 }: Trunk): Matrix4 {
  return new Matrix4().makeRotationFromEuler(new Euler(0, stoop, twist)).setPosition(hips);
}

/** The left and the right one. */
export function shouldersOf(trunk: Trunk, { shoulder }: Physique): Vector3[] {
  const spine = spineOf(trunk);
  return SIDES.map((side) => {
    const top = new Vector3(0, shoulder * side, TORSO_LENGTH).applyMatrix4(spine);
    return top.setZ(top.z - 0.05);
  });
}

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

const CAP = new Matrix4()
  .makeScale(1.1, 1.08, 0.8)
  .multiply(new Matrix4().makeRotationY(0.45))
  .setPosition(0.002, 0, 0.042);
const CAP_PEAK = new Matrix4().makeScale(0.95, 0.85, 0.12).setPosition(0.095, 0, 0.052);
const SATCHEL = new Matrix4().makeScale(0.2, 0.36, 0.42).setPosition(-0.11, 0, 0.08);
const SATCHEL_STRIPE = new Matrix4().makeScale(0.2, 0.37, 0.06).setPosition(-0.115, 0, 0.2);
const STRIPE_COLOUR = 0xe9edc8;

function putHead(batches: Batches, head: Matrix4, { skin, hair, helmet, cap, hasLongHair }: Outfit): void {
  batches.put(HEAD, head, skin);
  batches.put(HAIR_CAP, head, hair);
  if (helmet !== undefined) batches.put(HELMET, head, helmet);
  if (cap !== undefined) for (const part of [CAP, CAP_PEAK]) batches.put(HAIR_CAP, head.clone().multiply(part), cap);
  if (hasLongHair) batches.put(HAIR_CAP, head.multiply(LONG_HAIR), hair);
}

function putTrunk(batches: Batches, trunk: Matrix4, { top, trousers, hasBackpack, satchel }: Outfit): void {
  batches.put(TORSO, trunk, top);
  batches.put(TORSO, trunk.clone().multiply(PELVIS), trousers);
  if (hasBackpack) batches.put(TORSO, trunk.clone().multiply(BACKPACK), trousers);
  if (satchel === undefined) return;
  batches.put(BLOCK, trunk.clone().multiply(SATCHEL), satchel);
  batches.put(BLOCK, trunk.clone().multiply(SATCHEL_STRIPE), STRIPE_COLOUR);
}

export function putFigure(
  batches: Batches,
  frame: Matrix4,
  posture: Posture,
  outfit: Outfit,
  physique: Physique = ADULT,
): void {
  const { hips, ankles, wrists, toes, gaze = 0 } = posture;
  const spine = spineOf(posture);
  const middleOfHead = new Vector3(0, 0, TORSO_LENGTH).applyMatrix4(spine).add(new Vector3(0.025, 0, physique.neck));
  const girth = new Vector3(physique.trunkDepth, physique.shoulder / ADULT.shoulder, 1);
  putTrunk(batches, spine.scale(girth).premultiply(frame), outfit);
  if (!outfit.without?.head) {
    const head = new Matrix4().makeRotationZ(gaze).scale(new Vector3().setScalar(physique.head));
    putHead(batches, head.setPosition(middleOfHead).premultiply(frame), outfit);
  }
  const shoulders = shouldersOf(posture, physique);
  for (const [at, side] of SIDES.entries()) {
    const hip = hips.clone().setY(hips.y + 0.085 * side);
    const knee = middleJoint(hip, ankles[at], physique.thigh, new Vector3(1, 0.08 * side, 0.2));
    putLimb(batches, frame, hip, knee, 0.084, outfit.trousers);
    putLimb(
      batches,
      frame,
      knee,
      ankles[at],
      outfit.hasShorts ? 0.055 : 0.063,
      outfit.hasShorts ? outfit.skin : outfit.trousers,
    );
    const foot = new Matrix4().makeRotationY(toes?.[at] ?? 0).setPosition(ankles[at]);
    batches.put(SHOE, foot.premultiply(frame), outfit.shoes);
    const elbow = middleJoint(shoulders[at], wrists[at], physique.upperArm, new Vector3(-1, 0.15 * side, -0.5));
    putLimb(batches, frame, shoulders[at], elbow, 0.053, outfit.top);
    putLimb(batches, frame, elbow, wrists[at], 0.042, outfit.hasShorts ? outfit.skin : outfit.top);
    if (outfit.without?.hands) continue;
    const fingertips = wrists[at].clone().sub(elbow).setLength(0.11).add(wrists[at]);
    putLimb(batches, frame, wrists[at], fingertips, 0.03, outfit.skin);
  }
}

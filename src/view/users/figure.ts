import { Matrix4, Vector3 } from "three";
import { clamp } from "../../geometry/scalar.ts";
import type { Batches } from "./batches.ts";
import { ANKLE_HEIGHT, HAIR_CAP, HEAD, HELMET, LIMB, SHOE, TORSO, TORSO_LENGTH } from "./people-models.ts";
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

export interface Outfit {
  top: number;
  trousers: number;
  skin: number;
  hair: number;
  helmet?: number;
  hasLongHair: boolean;
  hasBackpack: boolean;
  /** The rider's own hands are part of the handlebar, and the own head must not get in a headset's way. */
  without?: { hands: boolean; head: boolean };
}

/** Metres. Whoever is taller or shorter is scaled from this. */
export const FIGURE_HEIGHT = 1.74;
/** Metres. The shin is as long as the thigh, and the forearm as the upper arm. */
const THIGH = 0.42;
const UPPER_ARM = 0.28;

const SKINS = [0xe8bb9a, 0xd9a47f, 0xf0c9ac, 0xa9714b, 0x6f4630, 0xdfb08c];
const HAIR = [0x2a1d15, 0x4d3320, 0xb48c4e, 0x151313, 0x8f8c88, 0x6e3a1c, 0x35261a];
const TROUSERS = [0x2b3a55, 0x22252b, 0x43597a, 0x6b6050, 0x3a3d42];
const HELMETS = [0xf0b429, 0x24272c, 0xc8372d, 0x2f6fb0, 0xe8e8e4];

/** The same person for the same `variety`, which is any whole number. */
export function outfitOf(variety: number, top: number, hasHelmet = false): Outfit {
  const pick = (colours: number[], shift: number): number => colours[(variety >>> shift) % colours.length];
  return {
    top,
    trousers: pick(TROUSERS, 3),
    skin: pick(SKINS, 6),
    hair: pick(HAIR, 9),
    helmet: hasHelmet ? pick(HELMETS, 12) : undefined,
    hasLongHair: (variety >>> 2) % 5 > 2,
    hasBackpack: (variety >>> 14) % 4 === 1,
  };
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

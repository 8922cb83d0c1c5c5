import { MathUtils, Vector3 } from "three";
import { clamp, lerp } from "../../base/geometry/scalar.ts";
import { type Posture, shouldersOf } from "./figure.ts";
import { ANKLE_HEIGHT } from "./people-models.ts";
import { ADULT, FIGURE_HEIGHT, type Physique } from "./physique.ts";
import { SIDES } from "./sculpt.ts";

// How people stand, walk and run. Lengths are metres at `FIGURE_HEIGHT`.

const { smoothstep } = MathUtils;
const TURN = 2 * Math.PI;
/** From the ankle to the ends of the sole, over which a foot rolls. */
const SOLE = { toe: 0.19, heel: -0.08 };

/** How someone moves at one speed. */
export interface Pace {
  /** From 0, standing, to 1, in full stride. */
  vigour: number;
  /** From 0, walking, to 1, running. */
  run: number;
  /** The length of two steps. */
  stride: number;
  /** In true metres. */
  stridesPerMetre: number;
  /** The share of a stride for which a foot is on the ground. */
  contact: number;
}

/** Legs swing like pendulums, so short ones take quicker steps and break into a run at a lower speed. */
export function paceOf(speed: number, height: number, { thigh }: Physique): Pace {
  const [scale, legs] = [height / FIGURE_HEIGHT, thigh / ADULT.thigh];
  const adultSpeed = Math.abs(speed) / Math.sqrt(scale * legs);
  const run = smoothstep(adultSpeed, 2.05, 2.55);
  const stride = legs * lerp(Math.max(0.6, 1.2 * Math.sqrt(adultSpeed)), 0.45 + 0.58 * adultSpeed, run);
  const contact = Math.min(lerp(0.6, 0.36, run), (0.92 * legs) / stride);
  return { vigour: smoothstep(adultSpeed, 0, 0.3), run, stride, stridesPerMetre: 1 / (stride * scale), contact };
}

interface Foot {
  /** Of the ankle, from the ground under the hips. */
  x: number;
  z: number;
  /** Radians, toes down. */
  pitch: number;
}

/** A `share` of the way from the heel's landing to the toes' leaving. What touches the ground stays where it is. */
function plantedFoot(share: number, { stride, contact, run, vigour }: Pace): Foot {
  const pitch =
    vigour * (0.85 * smoothstep(share, 0.55, 1.1) - lerp(0.28, 0.12, run) * (1 - smoothstep(share, 0, 0.2)));
  const pivot = pitch > 0 ? SOLE.toe : SOLE.heel;
  const [cos, sin] = [Math.cos(pitch), Math.sin(pitch)];
  const flat = vigour * stride * contact * (lerp(0.41, 0.36, run) - share);
  return { x: flat + pivot * (1 - cos) + ANKLE_HEIGHT * sin, z: pivot * sin + ANKLE_HEIGHT * cos, pitch };
}

/** `phase` runs from 0 to 1, from one landing of this foot to the next. */
function footAt(phase: number, pace: Pace, bounce: number): Foot {
  const { contact, run, vigour } = pace;
  if (phase < contact) return plantedFoot(phase / contact, pace);
  const share = (phase - contact) / (1 - contact);
  const [from, to] = [plantedFoot(1, pace), plantedFoot(0, pace)];
  const arc = Math.sin(Math.PI * share);
  // A runner's heel first trails and kicks up behind, and the foot then reaches beyond where it will land.
  const kick = run * Math.sin(TURN * share);
  return {
    x: lerp(from.x, to.x, smoothstep(share, 0, 1)) - 0.13 * kick,
    z: lerp(from.z, to.z, smoothstep(share, 0, 1)) + vigour * bounce * arc * (lerp(0.03, 0.17, run) + 0.1 * kick),
    pitch: lerp(from.pitch, to.pitch, smoothstep(share, 0.15, 1)) + 0.6 * arc * Math.max(kick, 0),
  };
}

/** A walker vaults over the standing leg, and a runner sinks into it. Neither may stretch one. */
function hipHeight(phase: number, feet: Foot[], { stride, contact, run, vigour }: Pace, thigh: number): number {
  const leg = 2 * thigh;
  const walking = 0.034 * (vigour * stride * contact) ** 2 * (1 + Math.cos(2 * TURN * (phase - 0.03)));
  const running = 0.04 + 0.035 * Math.cos(2 * TURN * (phase - contact / 2));
  const reaches = feet.map(({ x, z }) => z + Math.sqrt(Math.max(0, leg * leg - x * x)));
  return Math.min(ANKLE_HEIGHT + leg - lerp(walking, running, run), ...reaches);
}

/** `ahead` is from -1 to 1: how far this arm has swung forward. */
function wristFrom(shoulder: Vector3, side: number, ahead: number, { run }: Pace, physique: Physique): Vector3 {
  const upper = lerp(0.26, 0.55, run) * physique.bounce * ahead - lerp(0.07, 0.25, run);
  const lower = upper + lerp(0.28, 1.5, run) + 0.16 * ahead;
  const reach = new Vector3(Math.sin(upper) + Math.sin(lower), 0, -Math.cos(upper) - Math.cos(lower));
  return reach
    .multiplyScalar(physique.upperArm)
    .setY(side * lerp(0.05, 0.01 - 0.05 * ahead, run))
    .add(shoulder);
}

export interface Bearing {
  strides: number;
  /** Radians to the left. */
  gaze: number;
  /** From -1 to 1: how far someone who stands rests on the left leg. */
  weight: number;
}

/** A person over the origin. The left foot lands at each whole number of strides. */
export function postureOnFoot({ strides, gaze, weight }: Bearing, pace: Pace, physique: Physique): Posture {
  const { run, vigour } = pace;
  const phases = [0, 0.5].map((offset) => MathUtils.euclideanModulo(strides + offset, 1));
  const feet = phases.map((phase) => footAt(phase, pace, physique.bounce));
  const leftLegAhead = vigour * Math.cos(TURN * (phases[0] + 0.1 * run));
  const sway = lerp(0.025 * weight, 0.018 * (1 - run) * Math.sin(TURN * phases[0]), vigour);
  const trunk = {
    hips: new Vector3(0, sway, hipHeight(phases[0], feet, pace, physique.thigh)),
    stoop: lerp(0.04 * vigour, 0.2, run),
    // The shoulders turn against the legs, and help the neck with a long look.
    twist: lerp(0.07, 0.2, run) * leftLegAhead + 0.3 * (gaze - clamp(gaze, -0.3, 0.3)),
  };
  const shoulders = shouldersOf(trunk, physique);
  return {
    ...trunk,
    gaze,
    ankles: SIDES.map((side, at) => new Vector3(feet[at].x, lerp(0.105, 0.07, vigour) * side, feet[at].z)),
    toes: feet.map(({ pitch }) => pitch),
    wrists: SIDES.map((side, at) => wristFrom(shoulders[at], side, -side * leftLegAhead, pace, physique)),
  };
}

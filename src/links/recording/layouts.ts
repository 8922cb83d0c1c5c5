import type { Head } from "../../model/frames/head.ts";
import type { Layout, Predictor } from "./predictor.ts";
import type { Identity, RecordedInputs, RecordedUser } from "./sample.ts";

// Order and steps are the file format's. What changes most comes first, so that its bits fit one byte of a mask.
// Objects are made by literals that name those places, since filling them by name took a tenth of an analysis.

function layout<Name extends string>(moving: number, steps: Record<Name, number>): Layout<Name> {
  return { moving, names: Object.keys(steps) as Name[], stepsPerUnit: Float64Array.from(Object.values(steps)) };
}

/** Holds one thing's numbers, on their way from or to a predictor. */
const scratch = new Float64Array(32);

/** They hold until the next call. */
export function numbersOf<Name extends string>({ names }: Layout<Name>, thing: Record<Name, number>): Float64Array {
  for (let field = 0; field < names.length; field++) scratch[field] = thing[names[field]];
  return scratch;
}

export const USER_LAYOUT = layout<Exclude<keyof RecordedUser, keyof Identity>>(3, {
  x: 1e4,
  y: 1e4,
  position: 1e3,
  heading: 1e5,
  speed: 1e4,
  acceleration: 1e3,
  steer: 1e4,
  lateral: 1e3,
  lean: 1e4,
  z: 1e3,
  pitch: 1e4,
  signals: 1,
  lane: 1,
  hidden: 1,
  shape: 1,
  colour: 1,
  length: 1e4,
  width: 1e4,
  height: 1e4,
});

export function userFrom({ serial, name, typeName, role }: Identity, users: Predictor, row: number): RecordedUser {
  const at = users.fill(scratch, row);
  // biome-ignore format: a table
  return {
    serial, name, typeName, role, shape: at[14] | 0, colour: at[15] | 0, length: at[16], width: at[17], height: at[18],
    x: at[0], y: at[1], z: at[9], heading: at[3], pitch: at[10], speed: at[4], acceleration: at[5], steer: at[6],
    lean: at[8], signals: at[11] | 0, lane: at[12] | 0, position: at[2], lateral: at[7], hidden: at[13] | 0,
  };
}

/** Whether a road user is more than `range` metres from a place. */
export function isBeyond(users: Predictor, row: number, { x, y }: { x: number; y: number }, range: number): boolean {
  const dx = users.at(0, row) - x;
  const dy = users.at(1, row) - y;
  return Math.sqrt(dx * dx + dy * dy) > range;
}

export const INPUT_LAYOUT = layout<keyof RecordedInputs>(0, {
  power: 1e6,
  brake: 1e6,
  steer: 1e6,
  rawPower: 1e6,
  rawBrake: 1e6,
  rawSteer: 1e6,
});

export function inputsFrom(predictor: Predictor): RecordedInputs {
  const at = predictor.fill(scratch);
  return { rawPower: at[3], rawBrake: at[4], rawSteer: at[5], power: at[0], brake: at[1], steer: at[2] };
}

export const HEAD_LAYOUT = layout<keyof Head>(0, {
  yaw: 1e4,
  pitch: 1e4,
  roll: 1e4,
  ahead: 1e3,
  left: 1e3,
  up: 1e3,
  top: 1e4,
  bottom: 1e4,
  side: 1e4,
  pixels: 1,
  viewpoint: 1,
});

export function headOf(predictor: Predictor): Head {
  const at = predictor.fill(scratch);
  // biome-ignore format: a table
  return {
    yaw: at[0], pitch: at[1], roll: at[2], ahead: at[3], left: at[4], up: at[5], top: at[6], bottom: at[7], side: at[8],
    pixels: at[9], viewpoint: at[10] | 0,
  };
}

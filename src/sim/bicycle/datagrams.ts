import { headingFromCompass, wrapAngle } from "../../base/geometry/angles.ts";

/** What the VCE's bicycle model sends, in our units. */
export interface PoseDatagram {
  /** The rear wheel, in metres from the model's origin. */
  east: number;
  north: number;
  /** Radians, counter-clockwise from east. */
  heading: number;
  /** Radians, positive to the left. */
  steer: number;
  speed: number;
}

const POSE_BYTES = 64;
// No bicycle is further away or faster, in m and m/s. Huge finite numbers would turn into infinite ones further on.
const MAX_OFFSET = 1e7;
const MAX_SPEED = 100;
const MAX_TEXT_BYTES = 128;

/** Undefined for anything but eight finite doubles in range. */
export function decodePose(bytes: Uint8Array): PoseDatagram | undefined {
  if (bytes.length !== POSE_BYTES) return undefined;
  const data = new DataView(bytes.buffer, bytes.byteOffset, POSE_BYTES);
  const values = Array.from({ length: 8 }, (_, index) => data.getFloat64(8 * index, true));
  const [west, south, , , , yawDegrees, steer, speed] = values;
  if (!values.every((value) => Math.abs(value) <= MAX_OFFSET) || Math.abs(speed) > MAX_SPEED) return undefined;
  return { east: -west, north: -south, heading: headingFromCompass(-yawDegrees - 90), steer: wrapAngle(steer), speed };
}

function decodeNumbers(bytes: Uint8Array): number[] {
  if (bytes.length > MAX_TEXT_BYTES) return [];
  const fields = new TextDecoder().decode(bytes).trim().split(",");
  const numbers = fields.map((field) => (field.trim() === "" ? Number.NaN : Number(field)));
  return numbers.length <= 2 && numbers.every(Number.isFinite) ? numbers : [];
}

/** The Android app's handlebar angle, as radians to the left. */
export function decodeSteering(bytes: Uint8Array): number | undefined {
  const [right] = decodeNumbers(bytes);
  // The app rounds, so π itself may come out a little larger.
  return Math.abs(right) <= Math.PI + 1e-4 ? -right : undefined;
}

/** Seconds since the reflector before, from a Raspberry Pi, or reflectors per second, from an ESP32. */
export type WheelDatagram = { interval: number } | { rate: number };

/** Reflectors per second. Beyond it a sensor has bounced. */
const MAX_REFLECTOR_RATE = 5000;

export function decodeWheel(bytes: Uint8Array): WheelDatagram | undefined {
  const numbers = decodeNumbers(bytes);
  if (numbers.length === 2) return numbers[1] * MAX_REFLECTOR_RATE >= 1 ? { interval: numbers[1] } : undefined;
  return numbers[0] >= 0 && numbers[0] <= MAX_REFLECTOR_RATE ? { rate: numbers[0] } : undefined;
}

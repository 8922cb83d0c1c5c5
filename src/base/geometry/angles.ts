export const DEGREE = Math.PI / 180;
export const FULL_TURN = 2 * Math.PI;

/** The same direction within -π to π. */
export function wrapAngle(radians: number): number {
  return radians - FULL_TURN * Math.round(radians / FULL_TURN);
}

/** From compass degrees (0 north, 90 east) to our radians, counter-clockwise from east. */
export function headingFromCompass(degrees: number): number {
  return wrapAngle((90 - degrees) * DEGREE);
}

/** Within [0, 360). */
export function compassFromHeading(heading: number): number {
  return (((90 - heading / DEGREE) % 360) + 360) % 360;
}

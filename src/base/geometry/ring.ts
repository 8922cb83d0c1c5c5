import type { Polyline } from "./polyline.ts";

/** Positive if counter-clockwise. Relative to the first point, which keeps it exact far from the origin. */
export function signedArea(ring: Polyline): number {
  let twice = 0;
  for (let at = 3; at + 3 < ring.length; at += 3) {
    twice += (ring[at] - ring[0]) * (ring[at + 4] - ring[1]) - (ring[at + 3] - ring[0]) * (ring[at + 1] - ring[1]);
  }
  return twice / 2;
}

export function isClosed(line: Polyline): boolean {
  return line[0] === line.at(-3) && line[1] === line.at(-2);
}

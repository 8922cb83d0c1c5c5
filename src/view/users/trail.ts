import { pointAlong } from "../../base/geometry/polyline.ts";
import type { Placing } from "./placing.ts";

/** Metres between two remembered places. */
const SPACING = 1;

/** The way that the front of a long vehicle has taken, which its sections follow. */
export class Trail {
  /** From the front backwards. */
  private points: number[] = [];

  follow({ x, y, z, heading, pitch }: Placing, length: number): void {
    const { points } = this;
    if (x === points[0] && y === points[1]) return;
    const [ahead, left] = [Math.cos(heading), Math.sin(heading)];
    const [dx, dy] = [x - points[3], y - points[4]];
    const gap = Math.hypot(dx, dy);
    // A vehicle that is new, has been put elsewhere or is backing up lies straight behind its front.
    if (!(gap < length + SPACING && dx * ahead + dy * left > 0)) {
      this.points = [x, y, z, x - ahead * SPACING, y - left * SPACING, z - Math.sin(pitch) * SPACING];
      this.points.push(x - ahead * 2 * SPACING, y - left * 2 * SPACING, z - Math.sin(pitch) * 2 * SPACING);
      return;
    }
    if (gap > 2 * SPACING) points.splice(3, 0, points[0], points[1], points[2]);
    points.splice(0, 3, x, y, z);
    points.length = Math.min(points.length, 3 * Math.ceil(length / SPACING + 4));
  }

  /** The place `behind` metres back along the way. */
  at(behind: number): { x: number; y: number; z: number } {
    return pointAlong(this.points, behind);
  }
}

import { wrapAngle } from "../../base/geometry/angles.ts";
import { type Box, outlineBoxes, segmentBox } from "../../base/geometry/box.ts";
import type { Polyline } from "../../base/geometry/polyline.ts";

/** Usual sizes in metres. `length` is that of one piece, and `spacing` lies between the middles of those in a row. */
export const OBJECT_SIZES = {
  bollard: { length: 0.14, width: 0.14, height: 0.9, spacing: 1.5 },
  cone: { length: 0.36, width: 0.36, height: 0.7, spacing: 1.5 },
  planter: { length: 1.5, width: 0.6, height: 0.7, spacing: 3 },
  busShelter: { length: 3.8, width: 1.4, height: 2.4, spacing: 4 },
  barrier: { length: 2, width: 0.4, height: 1 },
  hedge: { length: 2, width: 0.8, height: 1.8 },
  wall: { length: 2, width: 0.3, height: 1.8 },
  kerb: { length: 2, width: 0.3, height: 0.12 },
  island: { length: 4, width: 2, height: 0.12 },
} as const;
export type BuiltInObject = keyof typeof OBJECT_SIZES;
/** A `model` is a solid part of a lab's own model, which is drawn apart from it. */
export type ObjectKind = BuiltInObject | "model";

/** So many metres wide, around a centre line with no point twice in a row. */
export interface Band {
  line: Polyline;
  width: number;
}

/** A band, or a counter-clockwise outline that is not closed. Each z is the height of the road there. */
export type Footprint = Band | { outline: Polyline };

/** A solid thing in the street. It stops a rider, and hides what lies below its top. */
export interface SceneryObject {
  /** What a collision calls it. The pieces of one row may share it, and then count as one while they touch in turn. */
  id: string;
  kind: ObjectKind;
  footprint: Footprint;
  /** Metres above the road. */
  height: number;
  /** The scenario lists it. Unlike a separator or a junction's island, it may stand in anyone's way. */
  isListed?: boolean;
}

export interface Placement {
  x: number;
  y: number;
  z: number;
  heading: number;
}

/** The rectangle with its middle at a place, and its length along the heading. */
export function bandAt({ x, y, z, heading }: Placement, length: number, width: number): Band {
  const [dx, dy] = [(Math.cos(heading) * length) / 2, (Math.sin(heading) * length) / 2];
  return { line: [x - dx, y - dy, z, x + dx, y + dy, z], width };
}

/** The centre line or the outline. */
export function pointsOfFootprint(footprint: Footprint): Polyline {
  return "line" in footprint ? footprint.line : footprint.outline;
}

/** One box for each segment of a band, long enough to fill the corners, or one of no width for each side of an outline. */
export function footprintBoxes(footprint: Footprint): Box[] {
  if ("outline" in footprint) return outlineBoxes(footprint.outline);
  const { line, width } = footprint;
  const segments = Array.from({ length: line.length / 3 - 1 }, (_, at) =>
    segmentBox(line[3 * at], line[3 * at + 1], line[3 * at + 3], line[3 * at + 4]),
  );
  const overhang = (box: Box, next: Box = box): number => {
    const turn = Math.abs(wrapAngle(Math.atan2(next.sin, next.cos) - Math.atan2(box.sin, box.cos)));
    return (Math.min(1, Math.tan(turn / 2)) * width) / 2;
  };
  return segments.map((box, at) => {
    const [back, ahead] = [overhang(box, segments[at - 1]), overhang(box, segments[at + 1])];
    const shift = (ahead - back) / 2;
    const [x, y] = [box.x + box.cos * shift, box.y + box.sin * shift];
    return { x, y, cos: box.cos, sin: box.sin, halfLength: box.halfLength + (back + ahead) / 2, halfWidth: width / 2 };
  });
}

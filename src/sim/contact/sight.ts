import { DEGREE } from "../../base/geometry/angles.ts";
import { type Box, boxCorners, distanceToBox, segmentBox } from "../../base/geometry/box.ts";
import { lerp } from "../../base/geometry/scalar.ts";
import { kindOf } from "../../model/vehicles/kinds.ts";
import { passesThrough, type Spot } from "./walls.ts";

/** To either side of where the head points: what the corner of an eye takes in. */
const FIELD_OF_VIEW = 100 * DEGREE;
/** Metres between the points of an outline that are looked for. */
const SPACING = 0.25;

/** A body, up to so many metres above the world's zero. */
export interface Block {
  box: Box;
  top: number;
}

/** From where someone looks, and what is in the way. */
export interface Outlook {
  eyes: Spot;
  heading: number;
  /** By fog or the scenery. */
  isOutOfSight(spot: Spot): boolean;
  vehicles: readonly Block[];
}

/** People and cycles are too slight to hide anyone. */
export function hidesOthers(shape: number): boolean {
  const { isOnFoot, isSingleTrack } = kindOf(shape);
  return !isOnFoot && !isSingleTrack;
}

function isBehind({ eyes, heading }: Outlook, x: number, y: number): boolean {
  return Math.cos(Math.atan2(y - eyes.y, x - eyes.x) - heading) < Math.cos(FIELD_OF_VIEW);
}

/** Whether a spot lies in the fog, or behind the head, a building, an object or a vehicle. */
export function isHiddenFrom(outlook: Outlook, spot: Spot): boolean {
  const { eyes, isOutOfSight, vehicles } = outlook;
  if (isBehind(outlook, spot.x, spot.y)) return true;
  return vehicles.some(({ box, top }) => passesThrough(eyes, spot, box, top)) || isOutOfSight(spot);
}

/** Whether any of a body that `counts` can be seen. What stands on the ground hides its top last. */
export function isSeenFrom(outlook: Outlook, { box, top }: Block, counts = (_: Spot): boolean => true): boolean {
  const { eyes, heading, isOutOfSight } = outlook;
  const corners = boxCorners(box);
  // What lies behind the head is convex.
  if (corners.every(([x, y]) => isBehind(outlook, x, y))) return false;
  const line = segmentBox(eyes.x, eyes.y, box.x, box.y);
  const mayHide = ({ box: other }: Block): boolean =>
    distanceToBox(line, other.x, other.y) < other.halfLength + other.halfWidth + box.halfLength + box.halfWidth;
  const vehicles = outlook.vehicles.filter(mayHide);
  const narrowed = { eyes, heading, isOutOfSight, vehicles };
  return corners.some(([x, y], at) => {
    const [toX, toY] = corners[(at + 1) % corners.length];
    const count = Math.ceil(Math.hypot(toX - x, toY - y) / SPACING);
    for (let step = 0; step < count; step++) {
      const spot = { x: lerp(x, toX, step / count), y: lerp(y, toY, step / count), z: top };
      if (counts(spot) && !isHiddenFrom(narrowed, spot)) return true;
    }
    return false;
  });
}

import type { VehicleType } from "../../demand/demand.ts";
import { type Box, boxBounds, penetration } from "../../geometry/box.ts";
import type { Bounds } from "../../geometry/polyline.ts";
import { permits, VehicleClass } from "../../network/vehicle-class.ts";
import { Point } from "./shapes.ts";
import { LinkSurroundings } from "./surroundings.ts";
import type { Track, Tracks } from "./tracks.ts";

/** A body that stands for all vehicles of one size, with a margin. Metres. */
export interface DesignBody {
  length: number;
  width: number;
}

export const Size = { standard: 0, large: 1 } as const;
export const STANDARD_BODY: DesignBody = { length: 5.2, width: 2.05 };
const CYCLE_BODY: DesignBody = { length: 2, width: 1.1 };
/** Metres that a cyclist leaves to the lane's outer edge. */
export const KERB_GAP = 0.25;
/** A sweep begins this many metres before its link. */
export const LEAD_IN = 6;
const STEP = 0.5;
/** No corner of a body moves further than this from one sample to the next. */
const STRIDE = 0.8;
const CYCLES = VehicleClass.bicycle | VehicleClass.pedestrian | VehicleClass.wheelchair | VehicleClass.scooter;

export function sizeOf({ length, width }: Pick<VehicleType, "length" | "width">): number {
  return length > STANDARD_BODY.length + 0.3 || width > STANDARD_BODY.width ? Size.large : Size.standard;
}

/** The distance from the front to the rear axle. Both stay on the path, which gives the body its heading. */
export function axleDistance(length: number): number {
  return Math.max(2, 0.78 * length);
}

/** The places that a body takes on its way through a link, every half metre. */
export interface Sweep {
  boxes: Box[];
  bounds: Bounds;
  bodyLength: number;
}

export function sweepOfBoxes(boxes: Box[], bodyLength: number): Sweep {
  const bounds = boxBounds(boxes[0]);
  for (const box of boxes) {
    const { minX, minY, maxX, maxY } = boxBounds(box);
    bounds.minX = Math.min(bounds.minX, minX);
    bounds.minY = Math.min(bounds.minY, minY);
    bounds.maxX = Math.max(bounds.maxX, maxX);
    bounds.maxY = Math.max(bounds.maxY, maxY);
  }
  return { boxes, bounds, bodyLength };
}

export function sweepLink(tracks: Tracks, link: Track, design: DesignBody): Sweep {
  const { length, width } = (tracks.allow[link] & ~CYCLES) === 0 ? CYCLE_BODY : design;
  const around = new LinkSurroundings(tracks, link);
  const room = tracks.width[link] / 2;
  // Bodies in parallel lanes never conflict, however narrow the lanes are.
  const innerReach = Math.min(width / 2, room - 0.05);
  const kerbReach = permits(tracks.allow[link], VehicleClass.bicycle)
    ? Math.max(innerReach, room - KERB_GAP)
    : innerReach;
  const left = (tracks.inward * (innerReach - kerbReach)) / 2;
  const [front, axle] = [new Point(), new Point()];
  const boxes: Box[] = [];
  for (let position = -LEAD_IN; position < tracks.length[link] + length + STEP; position += STEP) {
    around.locate(position, 0, front);
    around.locate(position, axleDistance(length), axle);
    const base = Math.sqrt((front.x - axle.x) * (front.x - axle.x) + (front.y - axle.y) * (front.y - axle.y)) || 1;
    const cos = (front.x - axle.x) / base;
    const sin = (front.y - axle.y) / base;
    const x = front.x - (cos * length) / 2 - sin * left;
    const y = front.y - (sin * length) / 2 + cos * left;
    boxes.push({ x, y, cos, sin, halfLength: length / 2, halfWidth: (innerReach + kerbReach) / 2 });
  }
  return sweepOfBoxes(boxes, length);
}

/** A lower bound on the distance from a box to a sweep; 0 if they touch. */
function clearance(box: Box, { boxes }: Sweep): number {
  let least = Number.POSITIVE_INFINITY;
  for (let at = 0; at < boxes.length; ) {
    const apart = -penetration(box, boxes[at]).depth;
    if (apart <= 0) return 0;
    least = Math.min(least, apart / 2);
    at += 1 + Math.floor(apart / 2 / STRIDE);
  }
  return least;
}

function firstTouch(own: Sweep, other: Sweep, direction: 1 | -1): number {
  for (let at = direction > 0 ? 0 : own.boxes.length - 1; at >= 0 && at < own.boxes.length; ) {
    const apart = clearance(own.boxes[at], other);
    if (apart === 0) return at;
    at += direction * (1 + Math.floor(apart / STRIDE));
  }
  return -1;
}

/** A body is out of another's way while its front is before `enter` or its rear is past `exit`. From the link's start. */
export interface Span {
  enter: number;
  exit: number;
}

export const NO_SPAN: Span = { enter: Number.POSITIVE_INFINITY, exit: Number.NEGATIVE_INFINITY };

export function spanOf(own: Sweep, other: Sweep): Span {
  const [a, b] = [own.bounds, other.bounds];
  if (a.minX > b.maxX || b.minX > a.maxX || a.minY > b.maxY || b.minY > a.maxY) return NO_SPAN;
  const first = firstTouch(own, other, 1);
  if (first < 0) return NO_SPAN;
  const last = Math.max(first, firstTouch(own, other, -1));
  return { enter: (first - 1) * STEP - LEAD_IN, exit: (last + 1) * STEP - LEAD_IN - own.bodyLength };
}

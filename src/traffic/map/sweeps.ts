import type { VehicleType } from "../../demand/demand.ts";

import type { Box } from "../../geometry/box.ts";
import type { Bounds } from "../../geometry/polyline.ts";
import { clamp } from "../../geometry/scalar.ts";
import { permits, VehicleClass } from "../../network/vehicle-class.ts";
import { Point } from "./shapes.ts";
import { LinkSurroundings } from "./surroundings.ts";
import type { Track, Tracks } from "./tracks.ts";

/** A body that stands for all vehicles of one size, with a margin. Metres. */
export interface DesignBody {
  length: number;
  width: number;
}

export enum Size {
  standard = 0,
  large = 1,
}
const STANDARD_BODY: DesignBody = { length: 5.2, width: 2.05 };
const CYCLE_BODY: DesignBody = { length: 2, width: 1.1 };
/** Metres that a cyclist leaves to the lane's outer edge. */
export const KERB_GAP = 0.25;
/** A sweep begins this many metres before its link. */
export const LEAD_IN = 6;
const STEP = 0.5;
/** No corner of a body moves further than this from one sample to the next. */
const STRIDE = 1;
/** Metres by which a front swings out in a U-turn at most, and how far along the lanes beside it may then reach. */
export const MOST_SWING = 2.8;
export const SWING_REACH = 2 * MOST_SWING;
const CYCLES = VehicleClass.bicycle | VehicleClass.pedestrian | VehicleClass.wheelchair | VehicleClass.scooter;

export function sizeOf({ length, width }: Pick<VehicleType, "length" | "width">): number {
  return length > STANDARD_BODY.length + 0.3 || width > STANDARD_BODY.width ? Size.large : Size.standard;
}

/** The distance from the front to the rear axle. Both stay on the path, which gives the body its heading. */
export function axleDistance(length: number): number {
  return Math.max(2, 0.92 * length);
}

/**
 * Metres by which the front swings out beyond the path, where that bends too tightly to hold both ends of the body. In a
 * U-turn the rear would otherwise sweep through the queue in the next lane.
 */
export function swingOut(chord: number, base: number): number {
  return clamp(0.9 * base - chord, 0, MOST_SWING);
}

/** The places that a body takes on its way along a track, every half metre from `start` on. */
export class Sweep {
  /** For each place: the centre's x and y, and the cosine and sine of the heading. */
  readonly places: number[] = [];
  readonly bounds: Bounds = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };

  constructor(
    readonly start: number,
    readonly halfLength: number,
    readonly halfWidth: number,
  ) {}

  /** Adds the body that points from `behind` to `front`, which are `base` metres apart along the path, with its middle `left` metres off that line. */
  add(front: Point, behind: Point, base: number, left: number): void {
    const { bounds, halfLength, halfWidth } = this;
    const dx = front.x - behind.x;
    const dy = front.y - behind.y;
    const chord = Math.sqrt(dx * dx + dy * dy) || 1;
    const cos = dx / chord;
    const sin = dy / chord;
    const back = halfLength - swingOut(chord, base);
    const x = front.x - cos * back - sin * left;
    const y = front.y - sin * back + cos * left;
    const east = halfLength * Math.abs(cos) + halfWidth * Math.abs(sin);
    const north = halfLength * Math.abs(sin) + halfWidth * Math.abs(cos);
    this.places.push(x, y, cos, sin);
    bounds.minX = Math.min(bounds.minX, x - east);
    bounds.maxX = Math.max(bounds.maxX, x + east);
    bounds.minY = Math.min(bounds.minY, y - north);
    bounds.maxY = Math.max(bounds.maxY, y + north);
  }
}

export function sweepBody(tracks: Tracks, link: Track, around: LinkSurroundings, { length, width }: DesignBody): Sweep {
  const room = tracks.width[link] / 2;
  // Bodies in parallel lanes never conflict, however narrow the lanes are.
  const innerReach = Math.min(width / 2, room - 0.05);
  const hasCyclists = permits(tracks.allow[link], VehicleClass.bicycle);
  const kerbReach = hasCyclists ? Math.max(innerReach, room - KERB_GAP) : innerReach;
  const sweep = new Sweep(-LEAD_IN, length / 2, (innerReach + kerbReach) / 2);
  const [front, axle] = [new Point(), new Point()];
  for (let position = -LEAD_IN; position < tracks.length[link] + length + STEP; position += STEP) {
    around.locate(position, 0, front);
    around.locate(position, axleDistance(length), axle);
    sweep.add(front, axle, axleDistance(length), (tracks.inward * (innerReach - kerbReach)) / 2);
  }
  return sweep;
}

/** By `Size`. Where there are no large vehicles, both are the same object. */
export function sweepLink(tracks: Tracks, link: Track, largeBody: DesignBody | undefined): Sweep[] {
  const around = new LinkSurroundings(tracks, link);
  const isForCycles = (tracks.allow[link] & ~CYCLES) === 0;
  const standard = sweepBody(tracks, link, around, isForCycles ? CYCLE_BODY : STANDARD_BODY);
  return [standard, largeBody && !isForCycles ? sweepBody(tracks, link, around, largeBody) : standard];
}

/** A pedestrian crossing as a row of thin slices. */
export function sweepCrossing({ shapes, width }: Tracks, crossing: Track): Sweep {
  const sweep = new Sweep(STEP, STEP / 2, width[crossing] / 2);
  const [front, behind] = [new Point(), new Point()];
  for (let along = 0; along < shapes.length[crossing]; along += STEP) {
    shapes.locate(crossing, along + STEP, front);
    shapes.locate(crossing, along, behind);
    sweep.add(front, behind, STEP, 0);
  }
  return sweep;
}

/**
 * A lower bound on the distance from one place of a sweep to all of another; 0 if they touch. It is the separating axis
 * test, written out on plain numbers because a town takes millions of them.
 */
function clearance(own: Sweep, at: number, other: Sweep): number {
  const { places, halfLength: length, halfWidth: width } = own;
  const { places: others, halfLength: otherLength, halfWidth: otherWidth } = other;
  const cos = places[at + 2];
  const sin = places[at + 3];
  let least = Infinity;
  for (let there = 0; there < others.length; ) {
    const dx = others[there] - places[at];
    const dy = others[there + 1] - places[at + 1];
    const otherCos = others[there + 2];
    const otherSin = others[there + 3];
    const aligned = Math.abs(cos * otherCos + sin * otherSin);
    const crossed = Math.abs(cos * otherSin - sin * otherCos);
    const apart = Math.max(
      Math.abs(dx * cos + dy * sin) - length - otherLength * aligned - otherWidth * crossed,
      Math.abs(dy * cos - dx * sin) - width - otherLength * crossed - otherWidth * aligned,
      Math.abs(dx * otherCos + dy * otherSin) - otherLength - length * aligned - width * crossed,
      Math.abs(dy * otherCos - dx * otherSin) - otherWidth - length * crossed - width * aligned,
    );
    if (apart <= 0) return 0;
    least = Math.min(least, apart / 2);
    there += 4 * (1 + (((0.5 / STRIDE) * apart) | 0));
  }
  return least;
}

/** The number of the first or last place of a sweep that touches another, or -1. */
function firstTouch(own: Sweep, other: Sweep, direction: 1 | -1, skipped = 0): number {
  const count = own.places.length / 4;
  for (let place = direction > 0 ? skipped : count - 1; place >= 0 && place < count; ) {
    const apart = clearance(own, 4 * place, other);
    if (apart === 0) return place;
    place += direction * (1 + ((apart / STRIDE) | 0));
  }
  return -1;
}

/** How far a front that is at `position` of a sweep can go on before the body touches a box. Infinity if it never does. */
export function clearRun(own: Sweep, position: number, box: Box): number {
  const other = new Sweep(0, box.halfLength, box.halfWidth);
  other.places.push(box.x, box.y, box.cos, box.sin);
  const first = firstTouch(own, other, 1, Math.max(0, Math.ceil((position - own.start) / STEP)));
  return first < 0 ? Infinity : own.start + (first - 1) * STEP - position;
}

/** A body is out of another's way while its front is before `enter` or its rear is past `exit`. From the track's start. */
export interface Span {
  enter: number;
  exit: number;
}

export const NO_SPAN: Span = { enter: Infinity, exit: -Infinity };

export function spanOf(own: Sweep, other: Sweep): Span {
  const { bounds: a } = own;
  const { bounds: b } = other;
  if (a.minX > b.maxX || b.minX > a.maxX || a.minY > b.maxY || b.minY > a.maxY) return NO_SPAN;
  const first = firstTouch(own, other, 1);
  if (first < 0) return NO_SPAN;
  const last = Math.max(first, firstTouch(own, other, -1));
  return { enter: own.start + (first - 1) * STEP, exit: own.start + (last + 1) * STEP - 2 * own.halfLength };
}

import { type Box, bodyBox, boxDistance, boxesOverlap } from "../../../base/geometry/box.ts";
import type { Path } from "../../../base/geometry/path.ts";

/** A body that moves along a path. */
export interface Sweeper {
  path: Path;
  length: number;
  width: number;
  /** Metres from the front to the rear axle. Both are on the path. */
  base: number;
}

export interface Mover extends Sweeper {
  /** Metres along the path to the conflict's place. */
  place: number;
}

/** Where the two fronts are, in metres along their paths. */
export interface Pairing {
  rider: number;
  actor: number;
}

/** With the rider's front at `rider`, the bodies overlap while the actor's is between `first` and `last`. */
export interface Overlap {
  rider: number;
  first: number;
  last: number;
}

/** Metres to either side of the place within which the paths are compared, and between two samples. */
const REACH = 20;
const RIDER_STEP = 0.1;
const ACTOR_STEP = 0.2;
const PLACES_ALONGSIDE = 8;

export function boxAt({ path, length, width, base }: Sweeper, along: number, lateral: number): Box {
  const front = path.at(along, lateral);
  const rear = path.at(along - base, lateral);
  return bodyBox(front.x, front.y, Math.atan2(front.y - rear.y, front.x - rear.x), length, width);
}

function sweep(mover: Mover, step: number, lateral: number): { along: number; box: Box }[] {
  return Array.from({ length: Math.ceil((2 * REACH + mover.length) / step) }, (_, sample) => {
    const along = mover.place - REACH + sample * step;
    return { along, box: boxAt(mover, along, lateral) };
  });
}

/** Empty if the paths do not cross near the place. */
export function overlapsOf(rider: Mover, riderLateral: number, actor: Mover, actorLateral: number): Overlap[] {
  const actorBoxes = sweep(actor, ACTOR_STEP, actorLateral);
  const range = (Math.hypot(rider.length, rider.width) + Math.hypot(actor.length, actor.width)) / 2;
  return sweep(rider, RIDER_STEP, riderLateral).flatMap(({ along, box }) => {
    const touches = ({ box: other }: { box: Box }): boolean =>
      Math.abs(other.x - box.x) < range && Math.abs(other.y - box.y) < range && boxesOverlap(box, other);
    const first = actorBoxes.find(touches);
    const last = first && actorBoxes.findLast(touches);
    if (!first || !last) return [];
    return [{ rider: along, first: first.along - ACTOR_STEP / 2, last: last.along + ACTOR_STEP / 2 }];
  });
}

/**
 * The pairing that decides the gap, at steady speeds: where the second comes soonest after the first has left. For a
 * gap of 0 it is the middle of all overlaps, so that the two collide squarely.
 */
export function decidingPairing(overlaps: Overlap[], gap: number, riderSpeed: number, actorSpeed: number): Pairing {
  if (gap === 0) {
    const { rider, first, last } = overlaps[overlaps.length >> 1];
    return { rider, actor: (first + last) / 2 };
  }
  const lead = ({ rider, actor }: Pairing): number => Math.sign(gap) * (rider / riderSpeed - actor / actorSpeed);
  return overlaps
    .map(({ rider, first, last }) => ({ rider, actor: gap > 0 ? last : first }))
    .reduce((best, next) => (lead(next) < lead(best) ? next : best));
}

/** Metres to the left of its path at which the actor passes `rider` by `clearance`, on its left (`side` 1) or right. */
export function lateralToPass(actor: Mover, rider: Box, near: number, side: number, clearance: number): number {
  const abreast = actor.path.project(rider.x, rider.y, near - REACH, near + REACH);
  let lateral = abreast.lateral + side * (rider.halfLength + actor.width / 2 + clearance);
  for (let round = 0; round < 2; round++) {
    const distances = Array.from({ length: PLACES_ALONGSIDE + 1 }, (_, place) =>
      boxDistance(rider, boxAt(actor, abreast.along + (actor.length * place) / PLACES_ALONGSIDE, lateral)),
    );
    lateral -= side * (Math.min(...distances) - clearance);
  }
  return lateral;
}

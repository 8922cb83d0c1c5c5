import type { Entity } from "../../base/ecs/world.ts";
import { type Box, distanceToBox } from "../../base/geometry/box.ts";
import { pointAlong } from "../../base/geometry/polyline.ts";
import { norm } from "../../base/geometry/scalar.ts";
import type { Leg } from "../../model/walks/legs.ts";
import type { World } from "../world/world.ts";
import type { Place } from "./place-on-leg.ts";
import type { Situation } from "./steering.ts";
import { isNearFreeMover, walkersNear } from "./surroundings.ts";

// Most of a walk is going on as one wishes, or standing. One decision then lasts for as long as nothing can come up.

/** Seconds: on a straight way, for one who stands, and wherever vehicles or a bend may come to matter. */
const LASTS = { straight: 1, standing: 0.5, briefly: 0.3 };
/** Metres within which another walker, a free mover, or the ground that a vehicle is about to sweep may come to matter. */
const COMPANY_RANGE = 6.5;
const FREE_MOVER_RANGE = 30;
const SWEEP_RANGE = 2.2;
/** A decision lasts for this share of the time until two could touch, if they closed in faster by so many m/s. */
const MEETING = { share: 0.4, haste: 0.7 };
/** Metres by which the way may leave a straight, level line, over so many metres beyond those walked. */
const STRAIGHT = { aside: 0.1, up: 0.01, beyond: 1.5 };
/** Radians per second that count as no turn, and the seconds that a decision gives a turn. */
const STEADY = 0.8;
export const TURNING_SECONDS = 0.25;
/** m/s. */
export const STILL = 0.03;

/** Where a walker is, and what lies ahead. */
export interface Prospect {
  leg: Leg;
  place: Place;
  /** Metres until the next leg or a kerb needs a decision, and whether a queue may stand before that. */
  metres: number;
  mayQueue: boolean;
  sweeps: readonly Box[];
}

function runsStraight({ line }: Leg, place: Place, metres: number): boolean {
  const ahead = pointAlong(line, place.along + metres);
  return (
    Math.abs(ahead.z - place.z) < STRAIGHT.up &&
    Math.abs(Math.sin(ahead.heading - place.heading)) * metres < STRAIGHT.aside
  );
}

/** Seconds for which no other walker can come to matter. */
function secondsAlone(world: World, walker: Entity, z: number): number {
  const { x, y, velocityX, velocityY, radius } = world.components.Walker;
  let seconds = Number.POSITIVE_INFINITY;
  for (const other of walkersNear(world, x[walker], y[walker], z, COMPANY_RANGE)) {
    if (other === walker) continue;
    const dx = x[other] - x[walker];
    const dy = y[other] - y[walker];
    const distance = norm(dx, dy);
    const own = Math.max(0, velocityX[walker] * dx + velocityY[walker] * dy) / (distance || 1);
    const theirs = Math.max(0, -velocityX[other] * dx - velocityY[other] * dy) / (distance || 1);
    const gap = distance - radius[walker] - radius[other];
    seconds = Math.min(seconds, (MEETING.share * gap) / (own + theirs + MEETING.haste));
  }
  return seconds;
}

/** Seconds for which one who walks at `speed` can go on as they do. */
function secondsOnward(
  world: World,
  walker: Entity,
  { self, obstacles }: Situation,
  prospect: Prospect,
  speed: number,
): number {
  const { leg, place, metres, mayQueue, sweeps } = prospect;
  if (sweeps.some((box) => distanceToBox(box, self.x, self.y) < SWEEP_RANGE)) return 0;
  let seconds = Math.min(LASTS.straight, metres / speed, secondsAlone(world, walker, place.z));
  const isOnRoad = leg.onRoad || leg.kind === "crossing";
  if (isOnRoad) {
    for (const { box, velocityX, velocityY } of obstacles) {
      const gap = distanceToBox(box, self.x, self.y) - self.radius;
      seconds = Math.min(seconds, (MEETING.share * gap) / (speed + norm(velocityX, velocityY) + MEETING.haste));
    }
  }
  if (seconds <= LASTS.briefly) return seconds;
  const isQuiet = !mayQueue && sweeps.length === 0 && !(isOnRoad && obstacles.length > 0);
  return isQuiet && runsStraight(leg, place, speed * seconds + STRAIGHT.beyond) ? seconds : LASTS.briefly;
}

/** Lets a walker who stands, or goes just as they wish, skip decisions. */
export function startCoasting(
  world: World,
  walker: Entity,
  situation: Situation,
  prospect: Prospect,
  dt: number,
): void {
  const { Walker, Motion } = world.components;
  const { self } = situation;
  const speed = Motion.speed[walker];
  if (Math.abs(Walker.turnRate[walker]) > STEADY || Math.abs(Motion.acceleration[walker]) > 0.1) return;
  if (isNearFreeMover(world, self.x, self.y, FREE_MOVER_RANGE)) return;
  const standing = prospect.sweeps.length > 0 || prospect.leg.onRoad ? LASTS.briefly : LASTS.standing;
  const seconds = speed < STILL ? standing : secondsOnward(world, walker, situation, prospect, speed);
  const decisions = Math.floor(seconds / dt + 1e-6);
  if (decisions < 2) return;
  Walker.coasting[walker] = decisions - 1;
  Walker.positionRate[walker] = prospect.leg.positionRate * speed;
  // The turn that was meant for a moment is spread over the whole time.
  Walker.turnRate[walker] *= Math.min(1, TURNING_SECONDS / (decisions * dt));
  Motion.acceleration[walker] = 0;
}

/** Makes those near a newcomer look up. */
export function alertWalkers(world: World, x: number, y: number, z: number): void {
  for (const other of walkersNear(world, x, y, z, COMPANY_RANGE)) world.components.Walker.coasting[other] = 0;
}

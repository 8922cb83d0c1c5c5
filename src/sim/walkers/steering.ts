import { distanceToBox, rayToBox } from "../../base/geometry/box.ts";
import { norm } from "../../base/geometry/scalar.ts";
import type { Obstacle } from "./surroundings.ts";

/** In m/s. */
export interface Velocity {
  velocityX: number;
  velocityY: number;
}

/** A walker seen from above, in metres. */
export interface Disc extends Velocity {
  x: number;
  y: number;
  radius: number;
}

export interface Situation {
  self: Disc;
  wish: Velocity;
  others: Disc[];
  /** Those of them who have been held up for longer, moving as they wish to: room is made for them. */
  pressing: Disc[];
  obstacles: Obstacle[];
  /** The share of the usual distance that is kept from other walkers. Below 1, they squeeze past. */
  spacing: number;
  /** From 0 to 1: how much they would rather go sideways than stand. */
  impatience: number;
  /** 1 to step aside to the left, -1 to the right. */
  dodgeSide: number;
  /** Metres by which a place lies outside where they may walk. */
  outside(x: number, y: number): number;
  /** Metres of that which they do not mind. */
  leeway: number;
}

/** In m/s². */
const ACCELERATION = 2.5;
/** Multiples of it that are tried in turn, where a gentle change would end in a touch. */
const EFFORTS = [1, 2, 3.5];
/** Seconds ahead within which a meeting is avoided. */
const HORIZON = 3;
/** Metres kept beyond touching, from walkers and from everything else. */
const COMFORT = { walker: 0.08, obstacle: 0.25 };
/** Radians from the wished direction, and shares of the wished speed. */
const TURNS = [0, 0.25, -0.25, 0.55, -0.55, 0.95, -0.95, 1.4, -1.4, 1.65, -1.65];
const PACES = [1, 0.5];
const COURSES = TURNS.flatMap((turn) => PACES.map((pace) => ({ cos: Math.cos(turn), sin: Math.sin(turn), pace })));
/** For whoever makes room: half a metre a second, whichever way they were going. */
const STEPS_ASIDE = Array.from({ length: 8 }, (_, at) => (at * Math.PI) / 4).map((angle) => ({
  velocityX: 0.5 * Math.cos(angle),
  velocityY: 0.5 * Math.sin(angle),
}));
/** Costs, in m/s of deviation from the wish: of a meeting one second ahead, and of a metre off the way. */
const MEETING_COST = { walker: 2, obstacle: 8 };
const OUTSIDE_COST = 8;
const CHANGE_COST = 0.25;
const STANDING_COST = 1.5;
const WRONG_SIDE_COST = 0.06;
/** Seconds ahead at which a course must still be on the way. */
const WAY_HORIZON = 0.6;
const TAIL_SWING = 0.7;
export const REST: Velocity = { velocityX: 0, velocityY: 0 };

function difference(a: Velocity, b: Velocity): number {
  return norm(a.velocityX - b.velocityX, a.velocityY - b.velocityY);
}

/** Metres kept from a moving vehicle beyond touching, because its tail swings out in a turn. */
function berth(obstacle: Obstacle): number {
  return obstacle.isFree ? 0 : Math.min(TAIL_SWING, difference(obstacle, REST));
}

function timeToWalker({ self, spacing }: Situation, velocity: Velocity, other: Disc): number {
  const dx = other.x - self.x;
  const dy = other.y - self.y;
  const vx = velocity.velocityX - other.velocityX;
  const vy = velocity.velocityY - other.velocityY;
  const closing = dx * vx + dy * vy;
  if (closing <= 0 || spacing === 0) return Infinity;
  const reach = (self.radius + other.radius + COMFORT.walker) * spacing;
  const clearance = Math.max(0.01, dx * dx + dy * dy - reach * reach);
  const discriminant = closing * closing - (vx * vx + vy * vy) * clearance;
  return discriminant < 0 ? Infinity : clearance / (closing + Math.sqrt(discriminant));
}

/** Built-in vehicles give way or have been waited for, so only where they are counts. Free movers may come on. */
function timeToObstacle(
  { self }: Situation,
  velocity: Velocity,
  { box, isFree, velocityX, velocityY }: Obstacle,
): number {
  const vx = velocity.velocityX - (isFree ? velocityX : 0);
  const vy = velocity.velocityY - (isFree ? velocityY : 0);
  // A walker who is already close may still move along the obstacle or away from it.
  const margin = Math.min(self.radius + COMFORT.obstacle, 0.7 * distanceToBox(box, self.x, self.y));
  if (margin === 0) return Infinity;
  return rayToBox(box, self.x, self.y, vx, vy, margin);
}

function urgency(seconds: number): number {
  return Math.max(0, 1 / Math.max(0.1, seconds) - 1 / HORIZON);
}

function meetingCost(situation: Situation, velocity: Velocity): number {
  let toWalker = Infinity;
  let toObstacle = Infinity;
  for (const other of situation.others) toWalker = Math.min(toWalker, timeToWalker(situation, velocity, other));
  for (const other of situation.pressing) toWalker = Math.min(toWalker, timeToWalker(situation, velocity, other));
  for (const other of situation.obstacles)
    toObstacle = Math.min(toObstacle, timeToObstacle(situation, velocity, other));
  return MEETING_COST.walker * urgency(toWalker) + MEETING_COST.obstacle * urgency(toObstacle);
}

/** Metres by which a course leads further off the way. */
function straying(situation: Situation, { velocityX, velocityY }: Velocity, outsideNow: number): number {
  const { x, y } = situation.self;
  return Math.max(0, situation.outside(x + velocityX * WAY_HORIZON, y + velocityY * WAY_HORIZON) - outsideNow);
}

function effortOf({ self, wish }: Situation, course: Velocity): number {
  return difference(course, wish) + CHANGE_COST * difference(course, self);
}

/** The wish, or the course nearest to it that meets nobody soon. */
function bestCourse(situation: Situation): Velocity {
  const { self, wish, dodgeSide } = situation;
  if (meetingCost(situation, wish) === 0) return wish;
  const outsideNow = Math.max(situation.leeway, situation.outside(self.x, self.y));
  let best = REST;
  let least = effortOf(situation, REST) + meetingCost(situation, REST) + STANDING_COST * situation.impatience;
  const consider = (course: Velocity, isWrongSide: boolean): void => {
    // The parts of the cost, cheapest to work out first.
    let cost = effortOf(situation, course) + (isWrongSide ? WRONG_SIDE_COST : 0);
    if (cost < least) cost += meetingCost(situation, course);
    if (cost < least) cost += OUTSIDE_COST * straying(situation, course, outsideNow);
    if (cost >= least) return;
    best = course;
    least = cost;
  };
  for (const { cos, sin, pace } of COURSES) {
    const velocityX = pace * (wish.velocityX * cos - wish.velocityY * sin);
    const velocityY = pace * (wish.velocityX * sin + wish.velocityY * cos);
    consider({ velocityX, velocityY }, sin * dodgeSide < 0);
  }
  if (situation.pressing.length > 0) for (const step of STEPS_ASIDE) consider(step, false);
  return best;
}

function keepsOff({ self, spacing }: Situation, x: number, y: number, other: Disc, seconds: number): boolean {
  const otherX = other.x + other.velocityX * seconds;
  const otherY = other.y + other.velocityY * seconds;
  const distance = norm(x - otherX, y - otherY);
  return distance >= (self.radius + other.radius) * spacing || distance > norm(self.x - otherX, self.y - otherY);
}

/** Whether a step of `dt` seconds brings no two bodies into touch, or further into it. */
function isSafe(situation: Situation, velocity: Velocity, dt: number): boolean {
  const { self, others, obstacles } = situation;
  const x = self.x + velocity.velocityX * dt;
  const y = self.y + velocity.velocityY * dt;
  for (const other of others)
    if (!keepsOff(situation, x, y, other, 0) || !keepsOff(situation, x, y, other, dt)) return false;
  for (const other of obstacles) {
    const distance = distanceToBox(other.box, x, y);
    if (distance < self.radius + berth(other) && distance < distanceToBox(other.box, self.x, self.y)) return false;
  }
  return true;
}

/** `goal` itself, if it is within `change` m/s. */
function approach(now: Velocity, goal: Velocity, change: number): Velocity {
  const share = change / difference(goal, now);
  if (share >= 1) return goal;
  return {
    velocityX: now.velocityX + (goal.velocityX - now.velocityX) * share,
    velocityY: now.velocityY + (goal.velocityY - now.velocityY) * share,
  };
}

/** The velocity for the next `dt` seconds: the wish itself if nothing hinders it. It changes as gently as is safe. */
export function chooseVelocity(situation: Situation, dt: number): Velocity {
  const course = bestCourse(situation);
  for (const effort of EFFORTS) {
    const onward = approach(situation.self, course, effort * ACCELERATION * dt);
    if (isSafe(situation, onward, dt)) return onward;
    const braking = approach(situation.self, REST, effort * ACCELERATION * dt);
    if (isSafe(situation, braking, dt)) return braking;
  }
  return REST;
}

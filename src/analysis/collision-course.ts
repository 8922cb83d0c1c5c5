import { firstTouch, type Touch } from "../base/geometry/box-sweep.ts";
import { LEVEL_GAP } from "../model/network/lane-finder.ts";
import { openDoorBoxes } from "../sim/contact/outlines.ts";
import { bendOf, STRAIGHT, touchOnBends } from "./bends.ts";
import { type Course, kindOfApproach, type Party } from "./finding.ts";
import { bodyOf, frontsApart, touchingRange, type UserState } from "./moment.ts";

/** Seconds that the two are followed into the future. */
const TTC_HORIZON = 10;
/** Seconds that a course must last. Whoever turns or wobbles points at many things for an instant. */
const SHORTEST_COURSE = 0.3;
/** Seconds by which two who follow their bends may touch later than on straight lines. */
const BEND_GRACE = 1;

interface Prediction {
  ttc: number;
  /** m/s². */
  deceleration: number;
  whoMustBrake: Party;
  isDoor: boolean;
}

interface Velocity {
  x: number;
  y: number;
}

function velocityOf({ speed, heading, pitch }: UserState): Velocity {
  const level = speed * Math.cos(pitch);
  return { x: level * Math.cos(heading), y: level * Math.sin(heading) };
}

function heightAfter({ z, speed, pitch }: UserState, seconds: number): number {
  return z + speed * Math.sin(pitch) * seconds;
}

/** How much faster than `slower` the first one goes, along its own way. */
function closingSpeed(own: Velocity, slower: Velocity): number {
  const speed = Math.hypot(own.x, own.y);
  return speed === 0 ? 0 : speed - (own.x * slower.x + own.y * slower.y) / speed;
}

/** The one who runs into the other has to brake, unless it is the slower of two who go the same way. */
function braking(rider: Velocity, other: Velocity, touch: Touch): { who: Party; closing: number } {
  const closing = { rider: closingSpeed(rider, other), other: closingSpeed(other, rider) };
  const riderStrikes = (rider.x + other.x) * touch.x + (rider.y + other.y) * touch.y >= 0;
  const who = closing.other <= 0 || (riderStrikes && closing.rider > 0) ? "rider" : "other";
  return { who, closing: closing[who] };
}

/** Most pairs pass so far apart that their outlines need no look. The velocity is the rider's, seen from the other. */
function missesByFar(rider: UserState, other: UserState, velocityX: number, velocityY: number): boolean {
  const reach = touchingRange(rider, other);
  const aside = (other.x - rider.x) * velocityY - (other.y - rider.y) * velocityX;
  return aside * aside > reach * reach * (velocityX * velocityX + velocityY * velocityY);
}

/** What would happen if both kept their speed and heading. Undefined if they would not touch within the horizon. */
export function predict(rider: UserState, other: UserState): Prediction | undefined {
  const travel = (Math.abs(rider.speed) + Math.abs(other.speed)) * TTC_HORIZON;
  if (frontsApart(rider, other) > travel + touchingRange(rider, other)) return undefined;
  const own = velocityOf(rider);
  const theirs = velocityOf(other);
  if (missesByFar(rider, other, own.x - theirs.x, own.y - theirs.y)) return undefined;
  const [riderBody, body] = [bodyOf(rider), bodyOf(other)];
  let first: Touch | undefined;
  let isDoor = false;
  for (const part of [body, ...openDoorBoxes(body, other.signals)]) {
    const touch = firstTouch(riderBody, own.x - theirs.x, own.y - theirs.y, part);
    if (touch && touch.time < (first?.time ?? TTC_HORIZON)) [first, isDoor] = [touch, part !== body];
  }
  if (!first || Math.abs(heightAfter(rider, first.time) - heightAfter(other, first.time)) >= LEVEL_GAP)
    return undefined;
  const { who, closing } = braking(own, theirs, first);
  const deceleration = first.time > 0 ? closing / (2 * first.time) : 0;
  return { ttc: first.time, deceleration, whoMustBrake: who, isDoor };
}

/** Finds the spells in which the rider and one other are on a collision course. */
export class CourseWatch {
  private course: Course | undefined;
  private before: { time: number; rider: UserState; other: UserState } | undefined;

  constructor(private readonly report: (course: Course) => void) {}

  get isOpen(): boolean {
    return this.course !== undefined;
  }

  observe(time: number, rider: UserState, other: UserState): void {
    const prediction = predict(rider, other);
    const counts = prediction && this.isTrueCourse(time, rider, other, prediction);
    this.before = { time, rider, other };
    if (!counts) {
      this.close();
      return;
    }
    const { ttc, deceleration, whoMustBrake, isDoor } = prediction;
    const worst = { kind: isDoor ? "door" : kindOfApproach(rider, other), time, rider, other, ttc } as const;
    this.course ??= { type: "course", name: other.name, start: time, end: time, deceleration, whoMustBrake, ...worst };
    this.course.end = time;
    if (ttc < this.course.ttc) Object.assign(this.course, worst);
    if (deceleration > this.course.deceleration) Object.assign(this.course, { deceleration, whoMustBrake });
  }

  close(): void {
    const { course } = this;
    this.course = undefined;
    if (course && course.end - course.start > SHORTEST_COURSE - 1e-6) this.report(course);
  }

  /** A rider who swerves from a danger is in it until pointing clear, so the rider's turning never ends a course. */
  private isTrueCourse(time: number, rider: UserState, other: UserState, { ttc, isDoor }: Prediction): boolean {
    const { before } = this;
    if (!before || isDoor) return true;
    const seconds = time - before.time;
    const own = this.course ? STRAIGHT : bendOf(before.rider, rider, seconds);
    const theirs = bendOf(before.other, other, seconds);
    return (own === STRAIGHT && theirs === STRAIGHT) || touchOnBends(rider, own, other, theirs, ttc + BEND_GRACE);
  }
}

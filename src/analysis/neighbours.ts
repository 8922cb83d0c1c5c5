import { boxDistance } from "../base/geometry/box.ts";
import type { SimulationEvent } from "../model/events.ts";
import { LEVEL_GAP } from "../model/network/lane-finder.ts";
import { openDoorBoxes } from "../sim/contact/outlines.ts";
import { CourseWatch } from "./collision-course.ts";
import { CrossingWatch } from "./encroachment.ts";
import { type EncounterKind, type Finding, kindOfApproach } from "./finding.ts";
import { NO_SEPARATION, type Separation } from "./lane-position.ts";
import { bodyOf, frontsApart, hasJumped, isStanding, stateAt, type Timed, type UserState } from "./moment.ts";
import { gapBetween, PASSING_RANGE, PassWatch } from "./passing.ts";
import { Trail } from "./trail.ts";

/** Metres from the rider within which road users are watched. */
export const WATCHED_RANGE = 200;
/** Metres up to which the distance to the nearest vehicle is followed. */
export const NEAREST_RANGE = 20;

/** Watches the rider and one other. */
class Pair {
  last: Timed | undefined;
  private lastButOne: Timed | undefined;
  private readonly trail = new Trail();
  private readonly course: CourseWatch;
  private readonly pass: PassWatch;
  private readonly crossing: CrossingWatch;

  constructor(riderTrail: Trail, report: (finding: Finding) => void) {
    this.course = new CourseWatch(report);
    this.pass = new PassWatch(report);
    this.crossing = new CrossingWatch(riderTrail, this.trail, report);
  }

  /** `ticks` are the rider's since the last sample, up to this one. Those between count only where they can matter. */
  observe(ticks: readonly Timed[], sample: Timed, separation: Separation): void {
    const { last = sample } = this;
    const newest = ticks[ticks.length - 1];
    const rider = newest.state;
    const other = sample.state;
    const travel = (Math.abs(rider.speed) + Math.abs(other.speed)) * (sample.time - last.time);
    const range = PASSING_RANGE + Math.max(separation.left, separation.right);
    const isClose = frontsApart(rider, other) < range + rider.length + other.length + other.width + travel;
    for (let at = this.last && (isClose || this.course.isOpen) ? 0 : ticks.length - 1; at < ticks.length; at++) {
      const { time, state } = ticks[at];
      const between = stateAt(time, last, sample);
      this.course.observe(time, state, between);
      this.pass.observe(time, state, between, separation);
    }
    this.lastButOne = this.last;
    this.last = sample;
    this.trail.add(sample);
    this.crossing.observe(newest, sample);
  }

  /** A sample of the very tick of an impact may show the other stopped by it. */
  beforeImpact(time: number): UserState | undefined {
    const { last, lastButOne } = this;
    const isStopped = last?.time === time && isStanding(last.state);
    return isStopped && lastButOne ? { ...last.state, speed: lastButOne.state.speed } : last?.state;
  }

  close(): void {
    for (const watch of [this.course, this.pass, this.crossing]) watch.close();
  }
}

function kindOfCollision(rider: UserState, other: UserState): EncounterKind {
  const [own, body] = [bodyOf(rider), bodyOf(other)];
  const hitDoor = openDoorBoxes(body, other.signals).some((door) => boxDistance(own, door) < boxDistance(own, body));
  return hitDoor ? "door" : kindOfApproach(rider, other);
}

/** Everything between the rider and others, over a stretch of a ride in which the rider never jumps. */
export class Neighbours {
  /** Metres to the nearest moving road user at the last sample, or infinity. */
  nearest = Number.POSITIVE_INFINITY;
  /** That of the last lane that the rider was on, so it holds through a junction. */
  separation = NO_SEPARATION;
  private readonly findings: Finding[] = [];
  private readonly pairs = new Map<string, Pair>();
  private readonly riderTrail = new Trail();
  private ticks: Timed[] = [];

  ride(rider: Timed): void {
    this.ticks.push(rider);
  }

  /** Call it after `ride` for the same time. */
  see(others: readonly UserState[]): void {
    const rider = this.ticks[this.ticks.length - 1];
    this.riderTrail.add(rider);
    this.nearest = Number.POSITIVE_INFINITY;
    for (const state of others) {
      const apart = frontsApart(rider.state, state);
      if (apart > WATCHED_RANGE) continue;
      const sample = { time: rider.time, state };
      this.pairFor(sample).observe(this.ticks, sample, this.separation);
      const counts = !isStanding(state) && Math.abs(state.z - rider.state.z) < LEVEL_GAP;
      if (counts && apart < NEAREST_RANGE + state.length + rider.state.length) {
        this.nearest = Math.min(this.nearest, gapBetween(rider.state, state));
      }
    }
    this.pairs.forEach(({ last }, name) => {
      if (last?.time !== rider.time) this.forget(name);
    });
    this.ticks = [];
  }

  /** `rider` is as it was just before the impact. */
  collide({ time, value = 0, text: objectKind }: SimulationEvent, rider: UserState, name: string): void {
    const other = objectKind ? undefined : this.pairs.get(name)?.beforeImpact(time);
    const fixture = objectKind ? "object" : "building";
    const kind = other ? kindOfCollision(rider, other) : fixture;
    const span = { start: time, end: time, time };
    this.findings.push({ type: "collision", kind, objectKind, name, ...span, rider, other, speed: value });
  }

  forget(name: string): void {
    this.pairs.get(name)?.close();
    this.pairs.delete(name);
  }

  finish(): Finding[] {
    for (const name of this.pairs.keys()) this.forget(name);
    return this.findings;
  }

  private pairFor(sample: Timed): Pair {
    const { name } = sample.state;
    const known = this.pairs.get(name);
    if (known?.last && !hasJumped(known.last, sample)) return known;
    known?.close();
    const pair = new Pair(this.riderTrail, (finding) => this.findings.push(finding));
    this.pairs.set(name, pair);
    return pair;
  }
}

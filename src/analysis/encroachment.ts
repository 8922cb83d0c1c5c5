import { least, range } from "d3-array";
import type { Box } from "../base/geometry/box.ts";
import { firstTouch } from "../base/geometry/box-sweep.ts";
import { clamp, lerp } from "../base/geometry/scalar.ts";
import { LEVEL_GAP } from "../model/network/lane-finder.ts";
import { type Crossing, isCrossingAngle } from "./finding.ts";
import { angleBetween, bodyOf, stateAt, type Timed } from "./moment.ts";
import { stateOn, type Trail } from "./trail.ts";

/** Seconds, beyond which two who used the same place did not meet. */
const LONGEST_PET = 10;
/** Seconds to wait after the second front has crossed, since on slanting paths the closest moment comes later. */
const SETTLING = 3;
/** Each round of the search looks at so many times, and the next looks closer. */
const SEARCH = { rounds: 3, steps: 10 };

/** A place that both fronts passed. */
interface Intersection {
  x: number;
  y: number;
  ownTime: number;
  theirTime: number;
}

function intersect(a: Timed, b: Timed, c: Timed, d: Timed): Intersection | undefined {
  const ownX = b.state.x - a.state.x;
  const ownY = b.state.y - a.state.y;
  const theirX = d.state.x - c.state.x;
  const theirY = d.state.y - c.state.y;
  const turn = ownX * theirY - ownY * theirX;
  const own = ((c.state.x - a.state.x) * theirY - (c.state.y - a.state.y) * theirX) / turn;
  const their = ((c.state.x - a.state.x) * ownY - (c.state.y - a.state.y) * ownX) / turn;
  // A little over each end, so that rounding cannot lose a crossing that falls on a sample.
  if (!(Math.abs(own - 0.5) < 0.500001 && Math.abs(their - 0.5) < 0.500001)) return undefined;
  const angle = angleBetween({ heading: Math.atan2(ownY, ownX) }, { heading: Math.atan2(theirY, theirX) });
  const height = lerp(a.state.z, b.state.z, own) - lerp(c.state.z, d.state.z, their);
  if (!isCrossingAngle(angle) || Math.abs(height) >= LEVEL_GAP) return undefined;
  const [ownTime, theirTime] = [lerp(a.time, b.time, own), lerp(c.time, d.time, their)];
  return { x: a.state.x + ownX * own, y: a.state.y + ownY * own, ownTime, theirTime };
}

/** Where the newest step of one trail, which ends at `to`, crosses the other trail, most recently. */
function newestCrossing(own: Trail, to: Timed, other: Trail): Intersection | undefined {
  if (!own.hasMoved) return undefined;
  const { x, y } = to.state;
  const reach = own.distance(own.length - 2, x, y);
  for (let at = other.length - 1; at > 0; ) {
    // So many steps of the trail cannot come near enough.
    const clear = Math.floor((other.distance(at, x, y) - reach) / other.longestStep) - 1;
    const found = clear > 0 ? undefined : intersect(own.at(own.length - 2), to, other.at(at - 1), other.at(at));
    if (found) return found;
    at -= Math.max(clear, 1);
  }
  return undefined;
}

/** When a body that follows `path` first reaches `place`, from the time `after` on. Infinity if it does not. */
function arrival(path: readonly Timed[], place: Box, after: number): number {
  for (let at = 1; at < path.length; at++) {
    const [from, to] = [path[at - 1], path[at]];
    if (to.time <= after) continue;
    const start = Math.max(from.time, after);
    const [first, last] = [bodyOf(stateAt(start, from, to)), bodyOf(to.state)];
    const { cos, sin } = bodyOf(stateAt((start + to.time) / 2, from, to));
    const share = firstTouch({ ...first, cos, sin }, last.x - first.x, last.y - first.y, place)?.time;
    if (share !== undefined && share <= 1) return lerp(start, to.time, share);
  }
  return Number.POSITIVE_INFINITY;
}

/** The shortest time between the first body's leaving any point and the second's reaching it. */
function encroachment(first: readonly Timed[], second: readonly Timed[]): { leaves: number; pet: number } {
  const tryAt = (leaves: number): { leaves: number; pet: number } => ({
    leaves,
    pet: arrival(second, bodyOf(stateOn(first, leaves)), leaves) - leaves,
  });
  let times = first.map(({ time }) => time);
  let best = tryAt(times[0]);
  for (let round = 0; round <= SEARCH.rounds; round++) {
    const tries = times.map(tryAt);
    best = least(tries, ({ pet }) => pet) ?? best;
    const near = (offset: number): number => times[clamp(tries.indexOf(best) + offset, 0, times.length - 1)];
    const halves = [-1, 0].flatMap((offset) =>
      range(SEARCH.steps).map((step) => lerp(near(offset), near(offset + 1), step / SEARCH.steps)),
    );
    times = [...new Set([...halves, near(1)])];
  }
  return best;
}

/** Finds where the paths of the rider and one other cross, and how closely they followed each other there. */
export class CrossingWatch {
  /** `ownTime` is the rider's. */
  private pending: Intersection | undefined;

  constructor(
    private readonly rider: Trail,
    private readonly other: Trail,
    private readonly report: (crossing: Crossing) => void,
  ) {}

  /** Call it once both trails have these samples, which are of one time. */
  observe(rider: Timed, other: Timed): void {
    const { time } = rider;
    if (this.pending && time > Math.max(this.pending.ownTime, this.pending.theirTime) + SETTLING) this.close();
    if (this.pending) return;
    const theirs = newestCrossing(this.other, other, this.rider);
    this.pending = theirs
      ? { ...theirs, ownTime: theirs.theirTime, theirTime: theirs.ownTime }
      : newestCrossing(this.rider, rider, this.other);
  }

  close(): void {
    if (!this.pending) return;
    const { x, y, ownTime, theirTime } = this.pending;
    this.pending = undefined;
    const [own, theirs] = [this.rider.at(0).state, this.other.at(0).state];
    const reach = own.length + theirs.length + 2 * (own.width + theirs.width);
    const [riderPath, otherPath] = [this.rider.around(ownTime, x, y, reach), this.other.around(theirTime, x, y, reach)];
    const first = ownTime < theirTime ? "rider" : "other";
    const { leaves, pet } = first === "rider" ? encroachment(riderPath, otherPath) : encroachment(otherPath, riderPath);
    if (pet > LONGEST_PET) return;
    const end = leaves + pet;
    const [time, otherTime] = first === "rider" ? [leaves, end] : [end, leaves];
    const [rider, other] = [stateOn(riderPath, time), stateOn(otherPath, otherTime)];
    this.report({
      type: "crossing",
      kind: "crossing",
      name: other.name,
      start: leaves,
      end,
      time,
      rider,
      other,
      pet,
      first,
    });
  }
}

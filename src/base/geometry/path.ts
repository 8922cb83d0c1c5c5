import { wrapAngle } from "./angles.ts";
import { clamp, lerp, norm } from "./scalar.ts";

export interface PathPoint {
  x: number;
  y: number;
  heading: number;
}

export interface PathPlace {
  /** Metres from the path's start. Beyond either end it runs straight on. */
  along: number;
  /** Metres to the left. */
  lateral: number;
  /** Metres to the nearest point between its ends. */
  distance: number;
}

/** Metres from the segment found last within which stepping from it beats a binary search. */
const STEPPING_RANGE = 6;
/** Metres that cover any rounding in a distance. */
const ROUNDING = 1e-6;

/** A line of many points that is looked at near one place at a time, which costs the same however long it is. */
export class Path {
  readonly along: number[] = [0];
  /** By segment: its direction, as an angle and as a unit vector. */
  private readonly headings: number[] = [];
  private readonly cosines: number[] = [];
  private readonly sines: number[] = [];
  private lastFound = 0;

  /** Two points or more, and none twice in a row. */
  constructor(
    private readonly xs: readonly number[],
    private readonly ys: readonly number[],
  ) {
    for (let at = 1; at < xs.length; at++) {
      const dx = xs[at] - xs[at - 1];
      const dy = ys[at] - ys[at - 1];
      this.along.push(this.along[at - 1] + Math.hypot(dx, dy));
      const length = this.along[at] - this.along[at - 1];
      this.headings.push(Math.atan2(dy, dx));
      this.cosines.push(dx / length);
      this.sines.push(dy / length);
    }
  }

  get length(): number {
    return this.along[this.along.length - 1];
  }

  /** The number of the point at which the segment begins. */
  segmentAt(along: number): number {
    const starts = this.along;
    let high = starts.length - 2;
    let low = this.lastFound;
    if (Math.abs(along - starts[low]) < STEPPING_RANGE) {
      while (low > 0 && starts[low] > along) low--;
      while (low < high && starts[low + 1] <= along) low++;
    } else {
      for (low = 0; low < high; ) {
        const middle = (low + high + 1) >> 1;
        if (starts[middle] <= along) low = middle;
        else high = middle - 1;
      }
    }
    this.lastFound = low;
    return low;
  }

  at(along: number, lateral = 0): PathPoint {
    const { xs, ys } = this;
    const at = this.segmentAt(along);
    const share = this.shareOf(at, along);
    const heading = this.headings[at] ?? Number.NaN;
    const point = { x: lerp(xs[at], xs[at + 1], share), y: lerp(ys[at], ys[at + 1], share), heading };
    if (lateral === 0) return point;
    point.x -= Math.sin(heading) * lateral;
    point.y += Math.cos(heading) * lateral;
    return point;
  }

  /** The direction of the chord that reaches `reach` metres to either side. */
  headingAt(along: number, reach: number): number {
    const { xs, ys } = this;
    const behind = this.segmentAt(along - reach);
    const ahead = this.segmentAt(along + reach);
    const from = this.shareOf(behind, along - reach);
    const to = this.shareOf(ahead, along + reach);
    return Math.atan2(
      lerp(ys[ahead], ys[ahead + 1], to) - lerp(ys[behind], ys[behind + 1], from),
      lerp(xs[ahead], xs[ahead + 1], to) - lerp(xs[behind], xs[behind + 1], from),
    );
  }

  /** In 1/m, left positive, averaged over about `reach` metres to either side. */
  curvatureAt(along: number, reach: number): number {
    const half = reach / 2;
    return wrapAngle(this.headingAt(along + half, half) - this.headingAt(along - half, half)) / reach;
  }

  /** The nearest place between `from` and `to`. Where the path passes twice, the first unless the second is nearer by `slack`. */
  project(x: number, y: number, from = 0, to = this.length, slack = 0): PathPlace {
    const { xs, ys, cosines, sines, along } = this;
    const best = { along: 0, lateral: 0, distance: Number.POSITIVE_INFINITY };
    const first = this.segmentAt(from);
    const last = this.segmentAt(to);
    const atMost = slack === 0 ? this.guessDistance(x, y, first, last) : Number.POSITIVE_INFINITY;
    let bestSegment = -2;
    for (let at = first; at <= last; at++) {
      const length = along[at + 1] - along[at];
      const ahead = (x - xs[at]) * cosines[at] + (y - ys[at]) * sines[at];
      const lateral = (y - ys[at]) * cosines[at] - (x - xs[at]) * sines[at];
      const within = clamp(ahead, 0, length);
      const distance = norm(ahead - within, lateral);
      if (distance < best.distance - (bestSegment === at - 1 ? 0 : slack)) {
        const isBeyond = (at === 0 && ahead < 0) || (at === xs.length - 2 && ahead > length);
        best.along = along[at] + (isBeyond ? ahead : within);
        best.lateral = lateral;
        best.distance = distance;
        bestSegment = at;
      }
      // The path comes no nearer than by the metres that it runs, so most segments need no look.
      const tooFarUntil = along[at + 1] + distance - Math.min(atMost, best.distance) - ROUNDING;
      while (at < last && along[at + 2] < tooFarUntil) at++;
    }
    return best;
  }

  private shareOf(segment: number, along: number): number {
    return (along - this.along[segment]) / (this.along[segment + 1] - this.along[segment] || 1);
  }

  /** Metres to the point of these segments that would be about the nearest if they ran straight. */
  private guessDistance(x: number, y: number, first: number, last: number): number {
    const { xs, ys } = this;
    const middle = (first + last) >> 1;
    const ahead = (x - xs[middle]) * this.cosines[middle] + (y - ys[middle]) * this.sines[middle];
    const at = clamp(this.segmentAt(this.along[middle] + ahead), first, last);
    return norm(x - xs[at], y - ys[at]);
  }
}

import { wrapAngle } from "./angles.ts";
import { clamp, lerp } from "./scalar.ts";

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

/** A line of many points that is looked at near one place at a time, which costs the same however long it is. */
export class Path {
  readonly along: number[] = [0];

  /** Two points or more, and none twice in a row. */
  constructor(
    private readonly xs: readonly number[],
    private readonly ys: readonly number[],
  ) {
    for (let at = 1; at < xs.length; at++) {
      this.along.push(this.along[at - 1] + Math.hypot(xs[at] - xs[at - 1], ys[at] - ys[at - 1]));
    }
  }

  get length(): number {
    return this.along[this.along.length - 1];
  }

  /** The number of the point at which the segment begins. */
  segmentAt(along: number): number {
    let [low, high] = [0, this.along.length - 2];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.along[middle] <= along) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  at(along: number, lateral = 0): PathPoint {
    const { xs, ys } = this;
    const at = this.segmentAt(along);
    const share = (along - this.along[at]) / (this.along[at + 1] - this.along[at] || 1);
    const heading = Math.atan2(ys[at + 1] - ys[at], xs[at + 1] - xs[at]);
    return {
      x: lerp(xs[at], xs[at + 1], share) - Math.sin(heading) * lateral,
      y: lerp(ys[at], ys[at + 1], share) + Math.cos(heading) * lateral,
      heading,
    };
  }

  /** The direction of the chord that reaches `reach` metres to either side. */
  headingAt(along: number, reach: number): number {
    const [behind, ahead] = [this.at(along - reach), this.at(along + reach)];
    return Math.atan2(ahead.y - behind.y, ahead.x - behind.x);
  }

  /** In 1/m, left positive, averaged over about `reach` metres to either side. */
  curvatureAt(along: number, reach: number): number {
    const half = reach / 2;
    return wrapAngle(this.headingAt(along + half, half) - this.headingAt(along - half, half)) / reach;
  }

  /** The nearest place between `from` and `to`. Where the path passes twice, the first unless the second is nearer by `slack`. */
  project(x: number, y: number, from = 0, to = this.length, slack = 0): PathPlace {
    const { xs, ys } = this;
    let best = { along: 0, lateral: 0, distance: Number.POSITIVE_INFINITY };
    const last = this.segmentAt(to);
    let bestSegment = Number.NaN;
    for (let at = this.segmentAt(from); at <= last; at++) {
      const length = this.along[at + 1] - this.along[at];
      const cos = (xs[at + 1] - xs[at]) / length;
      const sin = (ys[at + 1] - ys[at]) / length;
      const ahead = (x - xs[at]) * cos + (y - ys[at]) * sin;
      const lateral = (y - ys[at]) * cos - (x - xs[at]) * sin;
      const within = clamp(ahead, 0, length);
      const distance = Math.sqrt((ahead - within) * (ahead - within) + lateral * lateral);
      if (!(distance < best.distance - (bestSegment === at - 1 ? 0 : slack))) continue;
      const isBeyond = (at === 0 && ahead < 0) || (at === xs.length - 2 && ahead > length);
      best = { along: this.along[at] + (isBeyond ? ahead : within), lateral, distance };
      bestSegment = at;
    }
    return best;
  }
}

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

/** Metres that cover any rounding in a distance, and radians that cover any in a direction. */
const ROUNDING = { metres: 1e-6, radians: 1e-9 };

/** A line of many points that is looked at near one place at a time, which costs the same however long it is. */
export class Path {
  readonly along: number[] = [0];
  /** By segment: its direction, as an angle and as a unit vector, and the last segment that runs straight on from it. */
  private readonly headings: number[] = [];
  private readonly cosines: number[] = [];
  private readonly sines: number[] = [];
  private readonly straightTo: number[] = [];
  /** The path in as many equal parts as it has segments: the segment in which each begins. */
  private readonly segmentOfPart: number[] = [];
  private readonly partsPerMetre: number;

  /** Two points or more, and none twice in a row. */
  constructor(
    private readonly xs: readonly number[],
    private readonly ys: readonly number[],
  ) {
    const { along, headings, straightTo, segmentOfPart } = this;
    const segments = xs.length - 1;
    for (let at = 0; at < segments; at++) {
      const dx = xs[at + 1] - xs[at];
      const dy = ys[at + 1] - ys[at];
      along.push(along[at] + Math.hypot(dx, dy));
      const length = along[at + 1] - along[at];
      headings.push(Math.atan2(dy, dx));
      this.cosines.push(dx / length);
      this.sines.push(dy / length);
    }
    this.partsPerMetre = segments / (this.length || 1);
    for (let at = 0; at < segments; at++)
      while (segmentOfPart.length <= along[at + 1] * this.partsPerMetre) segmentOfPart.push(at);
    for (let first = 0; first < segments; first = straightTo.length) {
      let last = first;
      const hasDirection = along[first + 1] > along[first];
      while (hasDirection && last + 1 < segments && Math.abs(headings[last + 1] - headings[first]) < ROUNDING.radians)
        last++;
      while (straightTo.length <= last) straightTo.push(last);
    }
  }

  get length(): number {
    return this.along[this.along.length - 1];
  }

  /** The number of the point at which the segment begins. */
  segmentAt(along: number): number {
    const { along: starts, segmentOfPart } = this;
    const last = starts.length - 2;
    if (!(along > 0) || last < 1) return 0;
    let at = segmentOfPart[Math.min(along * this.partsPerMetre, segmentOfPart.length - 1) | 0];
    while (at < last && starts[at + 1] <= along) at++;
    return at;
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
    if (ahead <= this.straightTo[behind]) return this.headings[behind];
    const from = this.shareOf(behind, along - reach);
    const to = this.shareOf(ahead, along + reach);
    return Math.atan2(
      lerp(ys[ahead], ys[ahead + 1], to) - lerp(ys[behind], ys[behind + 1], from),
      lerp(xs[ahead], xs[ahead + 1], to) - lerp(xs[behind], xs[behind + 1], from),
    );
  }

  /** In 1/m, left positive, averaged over about `reach` metres to either side. */
  curvatureAt(along: number, reach: number): number {
    if (this.segmentAt(along + reach) <= this.straightTo[this.segmentAt(along - reach)]) return 0;
    const half = reach / 2;
    return wrapAngle(this.headingAt(along + half, half) - this.headingAt(along - half, half)) / reach;
  }

  /** The nearest place between `from` and `to`. Where the path passes twice, the first unless the second is nearer by `slack`. */
  project(x: number, y: number, from = 0, to = this.length, slack = 0): PathPlace {
    const { xs, ys, cosines, sines, along, straightTo } = this;
    const first = this.segmentAt(from);
    const last = this.segmentAt(to);
    const isSearched = slack === 0 && straightTo[first] < last;
    const atMost = isSearched ? this.guessDistance(x, y, first, last) : Number.POSITIVE_INFINITY;
    let bestAlong = 0;
    let bestLateral = 0;
    let least = Number.POSITIVE_INFINITY;
    for (let at = first, afterBest = -1; at <= last; ) {
      // The slack is waived from one segment to the next, not for a whole straight run.
      const next = (slack > 0 ? at : Math.min(straightTo[at], last)) + 1;
      const length = along[next] - along[at];
      const ahead = (x - xs[at]) * cosines[at] + (y - ys[at]) * sines[at];
      const lateral = (y - ys[at]) * cosines[at] - (x - xs[at]) * sines[at];
      const within = clamp(ahead, 0, length);
      const distance = norm(ahead - within, lateral);
      if (distance < least - (at === afterBest ? 0 : slack)) {
        const isBeyond = (at === 0 && ahead < 0) || (next === xs.length - 1 && ahead > length);
        bestAlong = along[at] + (isBeyond ? ahead : within);
        bestLateral = lateral;
        least = distance;
        afterBest = next;
      }
      // The path comes no nearer than by the metres that it runs, so most segments need no look.
      const tooFarUntil = along[next] + norm(ahead - length, lateral) - Math.min(atMost, least) - ROUNDING.metres;
      at = next > last ? next : Math.max(next, this.segmentAt(tooFarUntil));
    }
    return { along: bestAlong, lateral: bestLateral, distance: least };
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

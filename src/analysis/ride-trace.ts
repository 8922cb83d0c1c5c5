export interface TracePoint {
  time: number;
  x: number;
  y: number;
  speed: number;
  /** NaN where there is none. */
  kerbDistance: number;
  /** The least distance to a moving road user since the point before, or infinity. */
  nearest: number;
  /** Counts the rider's jumps: only points of one stretch are joined. */
  stretch: number;
}

const MOST_POINTS = 500;

/** A ride in few enough points to draw. It keeps every second one whenever it is full. */
export class RideTrace {
  points: TracePoint[] = [];
  private stride = 1;
  private sinceKept = 0;

  /** Takes the point over. The newest always stands at the end, until a whole stride has gone by. */
  add(point: TracePoint): void {
    const replaced = this.sinceKept > 0 ? this.points.pop() : undefined;
    if (replaced) point.nearest = Math.min(point.nearest, replaced.nearest);
    this.points.push(point);
    this.sinceKept = this.points.length === 1 ? 0 : (this.sinceKept + 1) % this.stride;
    if (this.sinceKept > 0 || this.points.length <= MOST_POINTS) return;
    const all = this.points;
    for (let at = 2; at < all.length; at += 2) all[at].nearest = Math.min(all[at].nearest, all[at - 1].nearest);
    this.points = all.filter((_, at) => at % 2 === 0);
    this.stride *= 2;
  }
}

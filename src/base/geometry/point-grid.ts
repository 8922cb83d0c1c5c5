const BUCKETS = 1 << 12;

/** Finds numbered points by place. Made for points that move: refilling it allocates nothing. */
export class PointGrid {
  private readonly heads = new Int32Array(BUCKETS).fill(-1);
  private readonly next: number[] = [];
  private readonly ids: number[] = [];
  private readonly xs: number[] = [];
  private readonly ys: number[] = [];
  private count = 0;

  /** Fastest with cells about as wide, in metres, as the range of a search. */
  constructor(private readonly cellSize: number) {}

  /** Point by point, since most grids hold far fewer points than buckets. */
  clear(): void {
    for (let at = 0; at < this.count; at++)
      this.heads[bucketOf(this.cellOf(this.xs[at]), this.cellOf(this.ys[at]))] = -1;
    this.count = 0;
  }

  add(id: number, x: number, y: number): void {
    const bucket = bucketOf(this.cellOf(x), this.cellOf(y));
    const at = this.count++;
    this.ids[at] = id;
    this.xs[at] = x;
    this.ys[at] = y;
    this.next[at] = this.heads[bucket];
    this.heads[bucket] = at;
  }

  /** The ids of the points within `range` metres, which must be under 30 cells. */
  near(x: number, y: number, range: number): number[] {
    const found: number[] = [];
    for (let column = this.cellOf(x - range); column <= this.cellOf(x + range); column++) {
      for (let row = this.cellOf(y - range); row <= this.cellOf(y + range); row++) {
        for (let at = this.heads[bucketOf(column, row)]; at >= 0; at = this.next[at]) {
          const dx = this.xs[at] - x;
          const dy = this.ys[at] - y;
          if (dx * dx + dy * dy <= range * range) found.push(this.ids[at]);
        }
      }
    }
    return found;
  }

  private cellOf(coordinate: number): number {
    return Math.floor(coordinate / this.cellSize);
  }
}

/** The plane is tiled with 64 by 64 cells. */
function bucketOf(column: number, row: number): number {
  return ((column & 63) << 6) | (row & 63);
}

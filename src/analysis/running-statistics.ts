/** Mean, deviation and maximum of a stream of values, by Welford's method. Null until there are enough. */
export class RunningStatistics {
  private count = 0;
  private average = 0;
  private squares = 0;
  private greatest = Number.NEGATIVE_INFINITY;

  add(value: number): void {
    const offset = value - this.average;
    this.average += offset / ++this.count;
    this.squares += offset * (value - this.average);
    this.greatest = Math.max(this.greatest, value);
  }

  get mean(): number | null {
    return this.count > 0 ? this.average : null;
  }

  get max(): number | null {
    return this.count > 0 ? this.greatest : null;
  }

  get deviation(): number | null {
    return this.count > 1 ? Math.sqrt(this.squares / (this.count - 1)) : null;
  }
}

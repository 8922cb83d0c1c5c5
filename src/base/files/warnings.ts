const MOST_KINDS = 100;

/** Collects what was read but is not modelled: one line for each kind of thing, with a count. */
export class Warnings {
  private readonly counts = new Map<string, number>();

  add(message: string): void {
    const kind = this.counts.size < MOST_KINDS || this.counts.has(message) ? message : "Further warnings are left out";
    this.counts.set(kind, (this.counts.get(kind) ?? 0) + 1);
  }

  list(): string[] {
    return [...this.counts].map(([message, count]) => (count > 1 ? `${message} (${count} times)` : message));
  }
}

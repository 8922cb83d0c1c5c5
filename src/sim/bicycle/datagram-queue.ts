/** Twenty in a tick is 2,000 a second: some twenty times what any sensor sends. */
const MAX_PER_TICK = 20;
/** Seconds without a datagram after which a sender that repeats itself counts as lost. */
const SILENCE_SECONDS = 0.5;

/** The datagrams of one port on their way to the next tick. In a flood the oldest go, so the newest always counts. */
export class DatagramQueue<Reading> {
  /** Malformed, or part of a flood. */
  dropped = 0;
  /** What the present tick took. */
  taken: readonly Reading[] = [];
  private lastHeard: number | undefined;
  private waiting: Reading[] = [];

  constructor(private readonly decode: (bytes: Uint8Array) => Reading | undefined) {}

  get wasHeard(): boolean {
    return this.lastHeard !== undefined;
  }

  offer(bytes: Uint8Array): void {
    const reading = this.decode(bytes);
    if (reading === undefined) {
      this.dropped++;
    } else if (this.waiting.push(reading) > MAX_PER_TICK) {
      this.waiting.shift();
      this.dropped++;
    }
  }

  take(time: number): readonly Reading[] {
    this.taken = this.waiting;
    this.waiting = [];
    if (this.taken.length > 0) this.lastHeard = time;
    return this.taken;
  }

  /** Infinite until the first datagram. */
  quietFor(time: number): number {
    return time - (this.lastHeard ?? Number.NEGATIVE_INFINITY);
  }

  isSilent(time: number): boolean {
    return this.quietFor(time) > SILENCE_SECONDS;
  }
}

import { TICKS_PER_SECOND, toTicks } from "../../base/time.ts";

/** Seconds for which a server counts as slow once it has lost another second. */
const SLOW_FOR = 10;

/** How far a server's traffic has fallen behind the ride. One request is one step, so a late one is never made up for. */
export class Lag {
  private lostTicks = 0;
  /** By which the next request is late so far. */
  private overdueTicks = 0;
  /** Lost to slowness, and not yet a whole second. */
  private slowTicks = 0;
  private slowUntil = 0;
  private wasSilent = false;

  /** A wait of `silentAfter` seconds has an alarm of its own, and shows a slow server only if the next is as long. */
  constructor(private readonly silentAfter: number) {}

  get wholeSeconds(): number {
    return Math.floor(this.lostTicks / TICKS_PER_SECOND);
  }

  isSlowAt(tick: number): boolean {
    return tick < this.slowUntil;
  }

  /** A request was due in this tick, and could not be sent. */
  noteOverdue(): void {
    this.lostTicks++;
    this.overdueTicks++;
  }

  noteRequest(tick: number): void {
    const isSilent = this.overdueTicks >= toTicks(this.silentAfter);
    if (!isSilent || this.wasSilent) this.slowTicks += this.overdueTicks;
    if (this.slowTicks >= TICKS_PER_SECOND) this.slowUntil = tick + toTicks(SLOW_FOR);
    this.slowTicks %= TICKS_PER_SECOND;
    this.overdueTicks = 0;
    this.wasSilent = isSilent;
  }
}

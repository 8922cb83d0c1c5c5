import { clamp } from "../base/geometry/scalar.ts";
import type { Frame } from "../model/frames/frame.ts";

/** Two frames, and how far from the first to the second a moment lies. */
export interface FramePair {
  earlier: Frame;
  later: Frame;
  share: number;
}

const KEPT_FRAMES = 64;
/** Real seconds. A longer silence is a pause or a stall, and says nothing about the pace. */
const LONGEST_GAP = 0.25;
const MAX_DELAY = 0.15;
/** Real seconds in which the clock closes most of its distance to where it should be. */
const STEERING_TIME = 0.3;
/** Real seconds after which a late frame has mostly stopped lengthening the delay. */
const JITTER_MEMORY = 2;
/** Real seconds by which the rider may be drawn ahead of the newest frame. */
const MAX_EXTRAPOLATION = 0.04;

/** A steady clock over frames that arrive unsteadily, at any pace, and that may stop, jump or run back. */
export class Playback {
  /** Seconds of simulation time that are shown. */
  time = 0;
  /** Seconds of simulation time that the last `advance` covered, 0 after a jump. */
  elapsed = 0;
  /** Whether the last `advance` jumped, so that nothing should be smoothed across it. */
  jumped = false;
  /** Real seconds by which the picture lags the newest frame. */
  delay = 0.03;

  private frames: { frame: Frame; arrivedAt: number }[] = [];
  /** Simulated seconds in a real one. */
  private pace = 1;
  private steadySince = 0;
  private mustJump = true;
  private riderTime = 0;

  get newest(): Frame | undefined {
    return this.frames.at(-1)?.frame;
  }

  /** `arrivedAt` is in real seconds. */
  add(frame: Frame, arrivedAt: number): void {
    const last = this.frames.at(-1);
    const step = last ? frame.time - last.frame.time : 0;
    if (last && step === 0) {
      last.frame = frame;
      return;
    }
    if (!last || step < 0 || step > Math.max(1, this.pace / 2)) {
      this.frames = [];
      this.mustJump = true;
      this.steadySince = arrivedAt;
    } else this.noteGap(arrivedAt - last.arrivedAt, arrivedAt);
    this.frames.push({ frame, arrivedAt });
    if (this.frames.length > KEPT_FRAMES) this.frames.shift();
    this.measurePace();
  }

  /** Moves the clock to the real time `now`, which is `dt` after the last call. */
  advance(now: number, dt: number, paused: boolean): void {
    const last = this.frames.at(-1);
    if (!last) return;
    const newest = last.frame.time;
    const silence = now - last.arrivedAt;
    const wanted = newest + (silence - this.delay) * this.pace;
    const coasted = this.time + dt * this.pace;
    const steered = coasted + (wanted - coasted) * (1 - Math.exp(-dt / STEERING_TIME));
    const earliest = Math.min(newest, Math.max(this.time, newest - 2 * MAX_DELAY * this.pace));
    const time = this.mustJump || paused ? newest : clamp(steered, earliest, newest);
    this.jumped = this.mustJump;
    this.elapsed = this.jumped ? 0 : time - this.time;
    this.time = time;
    this.mustJump = false;
    const isLive = !paused && silence < LONGEST_GAP;
    const ahead = Math.min(steered + this.delay * this.pace * 0.75, newest + MAX_EXTRAPOLATION * this.pace);
    this.riderTime = isLive && !this.jumped ? Math.max(ahead, this.riderTime) : time;
  }

  /** The frames around the shown time. */
  pair(): FramePair | undefined {
    return this.pairAt(this.time);
  }

  /** The same for the rider, who feels any lag and so is drawn closer to the present. Its share may pass 1. */
  riderPair(): FramePair | undefined {
    return this.pairAt(this.riderTime);
  }

  private pairAt(time: number): FramePair | undefined {
    const { frames } = this;
    if (frames.length === 0) return undefined;
    let at = frames.length - 1;
    while (at > 0 && frames[at - 1].frame.time >= time) at--;
    const later = frames[at].frame;
    const earlier = frames[Math.max(0, at - 1)].frame;
    return { earlier, later, share: earlier === later ? 1 : (time - earlier.time) / (later.time - earlier.time) };
  }

  private noteGap(gap: number, arrivedAt: number): void {
    if (gap > LONGEST_GAP) this.steadySince = arrivedAt;
    else this.delay = clamp(Math.max(gap * 1.25, this.delay * Math.exp(-gap / JITTER_MEMORY)), 0.01, MAX_DELAY);
  }

  private measurePace(): void {
    const last = this.frames[this.frames.length - 1];
    const first = this.frames.find(({ arrivedAt }) => arrivedAt >= this.steadySince) ?? last;
    const span = last.arrivedAt - first.arrivedAt;
    if (span < LONGEST_GAP) return;
    const measured = (last.frame.time - first.frame.time) / span;
    this.pace += (measured - this.pace) * 0.1;
  }
}

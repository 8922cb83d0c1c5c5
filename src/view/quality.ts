import { QUALITIES, type Quality } from "./stage.ts";

/** Real seconds. Slower than this is below 28 frames a second: a screen that saves power at 30 is left alone. */
const SLOW_FRAME = 1 / 28;
const WINDOW_SECONDS = 3;
const WINDOW_FRAMES = 10;

export function lowerQuality(quality: Quality): Quality | undefined {
  return QUALITIES[QUALITIES.indexOf(quality) - 1];
}

/** Tells when frames stay slow. Single long ones, as while shaders compile or a tab is hidden, do not count. */
export class SlowFrameWatch {
  private frames = 0;
  private slowFrames = 0;
  private seconds = 0;

  /** Takes the real seconds that a frame took. */
  isTooSlow(dt: number): boolean {
    this.frames++;
    this.seconds += Math.min(dt, 1);
    if (dt > SLOW_FRAME) this.slowFrames++;
    if (this.seconds < WINDOW_SECONDS || this.frames < WINDOW_FRAMES) return false;
    const mostWereSlow = this.slowFrames > this.frames / 2;
    this.frames = this.slowFrames = this.seconds = 0;
    return mostWereSlow;
  }
}

import { type Bounds, boundsOf } from "../geometry/polyline.ts";
import { stateAt, type Timed, type UserState } from "./moment.ts";

/** Samples in motion that are kept: half a minute at ten a second. So many more gather before the oldest go. */
const KEPT = 300;
const SPARE = 100;
/** Metres. */
const STILL = 0.005;

/** Where a road user has lately been. Of a stop, however long, it keeps the first and the last sample. */
export class Trail {
  readonly samples: Timed[] = [];
  /** Whether the newest sample added to the path. */
  hasMoved = false;
  private bounds: Bounds = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

  add(sample: Timed): void {
    const { samples } = this;
    const isAt = (earlier: Timed | undefined): boolean =>
      earlier !== undefined && Math.hypot(earlier.state.x - sample.state.x, earlier.state.y - sample.state.y) < STILL;
    if (isAt(samples.at(-1)) && isAt(samples.at(-2))) samples.pop();
    const last = samples.at(-1)?.state;
    this.hasMoved = last !== undefined && (last.x !== sample.state.x || last.y !== sample.state.y);
    const isFull = samples.push(sample) > KEPT + SPARE;
    if (isFull) samples.splice(0, SPARE);
    if (isFull || !last) this.bounds = boundsOf(samples.flatMap(({ state }) => [state.x, state.y, 0]));
    const [{ bounds }, { x, y }] = [this, sample.state];
    bounds.minX = Math.min(bounds.minX, x);
    bounds.maxX = Math.max(bounds.maxX, x);
    bounds.minY = Math.min(bounds.minY, y);
    bounds.maxY = Math.max(bounds.maxY, y);
  }

  /** False only where a step from one place to another cannot touch the trail. */
  mayMeet(from: UserState, to: UserState): boolean {
    const { minX, minY, maxX, maxY } = this.bounds;
    const [reachX, reachY] = [Math.abs(to.x - from.x) + STILL, Math.abs(to.y - from.y) + STILL];
    return to.x > minX - reachX && to.x < maxX + reachX && to.y > minY - reachY && to.y < maxY + reachY;
  }

  /** The unbroken run of samples around `time` that come within `range` metres of a point, and one more at each end. */
  around(time: number, x: number, y: number, range: number): Timed[] {
    const { samples } = this;
    const isNear = (at: number): boolean => Math.hypot(samples[at].state.x - x, samples[at].state.y - y) < range;
    let to = indexFrom(samples, time);
    let from = Math.max(0, to - 1);
    while (from > 0 && isNear(from)) from--;
    while (to < samples.length - 1 && isNear(to)) to++;
    return samples.slice(from, to + 1);
  }
}

function indexFrom(samples: readonly Timed[], time: number): number {
  const index = samples.findIndex((sample) => sample.time >= time);
  return index < 0 ? samples.length - 1 : index;
}

export function stateOn(samples: readonly Timed[], time: number): UserState {
  const index = indexFrom(samples, time);
  return index === 0 ? samples[0].state : stateAt(time, samples[index - 1], samples[index]);
}

import { frontsApart, stateAt, type Timed, type UserState } from "./moment.ts";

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
  /** Metres. It bounds how soon a search along the trail can get anywhere. */
  longestStep = STILL;

  add(sample: Timed): void {
    const { samples } = this;
    const stepFrom = (back: number): number =>
      samples.length < back ? Number.NaN : frontsApart(samples[samples.length - back].state, sample.state);
    if (stepFrom(1) < STILL && stepFrom(2) < STILL) samples.pop();
    const step = stepFrom(1);
    this.hasMoved = step > 0;
    if (step > this.longestStep) this.longestStep = step;
    if (samples.push(sample) > KEPT + SPARE) samples.splice(0, SPARE);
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

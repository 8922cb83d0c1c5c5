import { stateAt, type Timed, type UserState } from "./moment.ts";

/** Samples in motion that are kept: half a minute at ten a second. So many more gather before the oldest go. */
const KEPT = 300;
const SPARE = 100;
/** Metres. */
const STILL = 0.005;

/** Of a sample: its time, x and y, and eight more. */
const NUMBERS = 11;

/**
 * Where a road user has lately been. Of a stop, however long, it keeps the first and the last sample. It holds numbers, as
 * objects that last so long kept the garbage collector busy for a quarter of an analysis.
 */
export class Trail {
  /** Whether the newest sample added to the path. */
  hasMoved = false;
  /** Metres. It bounds how soon a search along the trail can get anywhere. */
  longestStep = STILL;
  /** How many samples it holds. */
  length = 0;
  private name = "";
  private readonly typeNames: string[] = [];
  private numbers = new Float64Array(2 * NUMBERS);

  add({ time, state }: Timed): void {
    const { x, y } = state;
    if (this.distance(this.length - 1, x, y) < STILL && this.distance(this.length - 2, x, y) < STILL) this.length--;
    const step = this.distance(this.length - 1, x, y);
    this.hasMoved = step > 0;
    if (step > this.longestStep) this.longestStep = step;
    this.name = state.name;
    this.typeNames[this.length] = state.typeName;
    const at = this.length++ * NUMBERS;
    if (at === this.numbers.length) this.grow();
    const { numbers } = this;
    numbers[at] = time;
    numbers[at + 1] = x;
    numbers[at + 2] = y;
    numbers[at + 3] = state.z;
    numbers[at + 4] = state.heading;
    numbers[at + 5] = state.pitch;
    numbers[at + 6] = state.speed;
    numbers[at + 7] = state.signals;
    numbers[at + 8] = state.shape;
    numbers[at + 9] = state.length;
    numbers[at + 10] = state.width;
    if (this.length > KEPT + SPARE) this.dropOldest();
  }

  /** From 0, the oldest. */
  at(index: number): Timed {
    const { name, typeNames, numbers } = this;
    const at = index * NUMBERS;
    // biome-ignore format: a table
    const state = {
      name, typeName: typeNames[index], shape: numbers[at + 8] | 0, length: numbers[at + 9], width: numbers[at + 10],
      x: numbers[at + 1], y: numbers[at + 2], z: numbers[at + 3], heading: numbers[at + 4], pitch: numbers[at + 5],
      speed: numbers[at + 6], signals: numbers[at + 7] | 0,
    };
    return { time: numbers[at], state };
  }

  /** Metres from a sample to a point. NaN before the oldest. */
  distance(index: number, x: number, y: number): number {
    if (index < 0) return Number.NaN;
    const dx = this.numbers[index * NUMBERS + 1] - x;
    const dy = this.numbers[index * NUMBERS + 2] - y;
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** The unbroken run of samples around `time` that come within `range` metres of a point, and one more at each end. */
  around(time: number, x: number, y: number, range: number): Timed[] {
    const samples = Array.from({ length: this.length }, (_, index) => this.at(index));
    let to = indexFrom(samples, time);
    let from = Math.max(0, to - 1);
    while (from > 0 && this.distance(from, x, y) < range) from--;
    while (to < samples.length - 1 && this.distance(to, x, y) < range) to++;
    return samples.slice(from, to + 1);
  }

  private grow(): void {
    const larger = new Float64Array(Math.min(16 * this.numbers.length, (KEPT + SPARE + 1) * NUMBERS));
    larger.set(this.numbers);
    this.numbers = larger;
  }

  private dropOldest(): void {
    this.numbers.copyWithin(0, SPARE * NUMBERS);
    this.typeNames.splice(0, SPARE);
    this.length -= SPARE;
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

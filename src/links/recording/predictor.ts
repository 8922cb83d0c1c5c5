import type { ByteReader, ByteWriter } from "./bytes.ts";

/** Numbers that are stored as whole steps. The first `moving` are expected to change as they last did. */
export interface Layout<Name extends string = string> {
  names: readonly Name[];
  stepsPerUnit: Float64Array;
  moving: number;
}

/** Keeps every sum and difference of steps exact. */
const MAX_STEPS = 2 ** 48;

/** Between a predictor's `observe` and its `write`: a mask has a bit for each. */
const surprises = new Float64Array(32);

/** The run of one thing's numbers. Writer and reader predict alike, and only what was not foreseen is stored. */
export class Predictor {
  /** The steps of each number, and then the last change of each that moves. */
  private readonly kept: Float64Array;
  private mask = 0;
  private isNew = true;

  constructor(private readonly layout: Layout) {
    this.kept = new Float64Array(layout.names.length + layout.moving);
  }

  restart(): void {
    this.kept.fill(0);
    this.isNew = true;
  }

  /**
   * Moves on to the layout's numbers, which stand in `values` from `first` on and `stride` apart. True if any differs from
   * its prediction. `write` must follow before any predictor observes again.
   */
  observe(values: Float64Array, first = 0, stride = 1): boolean {
    const { kept, isNew } = this;
    const { stepsPerUnit, moving } = this.layout;
    const count = stepsPerUnit.length;
    let mask = 0;
    for (let field = 0; field < count; field++) {
      const rounded = Math.round(values[first + field * stride] * stepsPerUnit[field]);
      const steps = Math.abs(rounded) < MAX_STEPS ? rounded : 0;
      const change = steps - kept[field];
      const surprise = field < moving ? change - kept[count + field] : change;
      kept[field] = steps;
      if (field < moving && !isNew) kept[count + field] = change;
      surprises[field] = surprise;
      if (surprise !== 0) mask |= 1 << field;
    }
    this.mask = mask;
    this.isNew = false;
    return mask !== 0;
  }

  write(output: ByteWriter): void {
    const { mask } = this;
    output.unsigned(mask);
    for (let field = 0; mask >> field !== 0; field++) if (mask & (1 << field)) output.signed(surprises[field]);
  }

  /** Moves on by one sample, with a surprise from `input` for each bit of `mask`. True if any number has changed. */
  replay(mask: number, input: ByteReader): boolean {
    const { kept, isNew } = this;
    const { stepsPerUnit, moving } = this.layout;
    const count = stepsPerUnit.length;
    let hasChanged = false;
    for (let field = 0; field < moving || (field < count && mask >>> field !== 0); field++) {
      const surprise = mask & (1 << field) ? input.signed() : 0;
      const change = field < moving ? kept[count + field] + surprise : surprise;
      kept[field] += change;
      if (field < moving && !isNew) kept[count + field] = change;
      if (change !== 0) hasChanged = true;
    }
    this.isNew = false;
    return hasChanged;
  }

  /** The number at this place of the layout. */
  at(field: number): number {
    return this.kept[field] / this.layout.stepsPerUnit[field];
  }

  /** Puts the layout's numbers into `values`. */
  fill(values: Float64Array): Float64Array {
    for (let field = 0; field < this.layout.stepsPerUnit.length; field++) values[field] = this.at(field);
    return values;
  }
}

import type { ByteReader, ByteWriter } from "./bytes.ts";

/** Numbers that are stored as whole steps. The first `moving` are expected to change as they last did. */
export interface Layout<Name extends string = string> {
  names: readonly Name[];
  stepsPerUnit: Float64Array;
  moving: number;
}

/** Keeps every sum and difference of steps exact. */
const MAX_STEPS = 2 ** 48;

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/**
 * The runs of the numbers of some things, a row for each. Writer and reader predict alike, and only what was not foreseen is
 * stored.
 */
export class Predictor {
  /** In each row: the steps of each number, the last change of each that moves, and 1 once it has had a sample. */
  private kept: Float64Array;
  private readonly width: number;
  private readonly stepsPerUnit: Float64Array;
  private readonly moving: number;
  /** Of the last `observe`, with a bit of the mask for each that is not 0. */
  private readonly surprises: Float64Array;
  private mask = 0;

  constructor({ stepsPerUnit, moving }: Layout) {
    this.stepsPerUnit = stepsPerUnit;
    this.moving = moving;
    this.width = stepsPerUnit.length + moving + 1;
    this.kept = new Float64Array(this.width);
    this.surprises = new Float64Array(stepsPerUnit.length);
  }

  /** Any row but 0 must begin with this. */
  restart(row = 0): void {
    const end = (row + 1) * this.width;
    if (end > this.kept.length) {
      const larger = new Float64Array(4 * end);
      larger.set(this.kept);
      this.kept = larger;
    }
    for (let at = end - this.width; at < end; at++) this.kept[at] = 0;
  }

  /** Moves a row on to its numbers, which begin at `from`. True if any differs from its prediction. */
  observe(numbers: Float64Array, row = 0, from = 0): boolean {
    const { kept, stepsPerUnit, moving, surprises } = this;
    const first = row * this.width;
    const rates = first + stepsPerUnit.length;
    const goesOn = kept[rates + moving];
    let mask = 0;
    for (let field = 0; field < stepsPerUnit.length; field++) {
      const rounded = Math.floor(numbers[from + field] * stepsPerUnit[field] + 0.5);
      const steps = Math.abs(rounded) < MAX_STEPS ? rounded : 0;
      const change = steps - kept[first + field];
      if (field >= moving && change === 0) continue;
      const surprise = field < moving ? change - kept[rates + field] : change;
      kept[first + field] = steps;
      if (field < moving) kept[rates + field] = change * goesOn;
      surprises[field] = surprise;
      if (surprise !== 0) mask |= 1 << field;
    }
    kept[rates + moving] = 1;
    this.mask = mask;
    return mask !== 0;
  }

  /** What was observed last. */
  write(output: ByteWriter): void {
    const { mask, surprises } = this;
    output.unsigned(mask);
    for (let rest = mask; rest !== 0; rest &= rest - 1) output.signed(surprises[lowestBit(rest)]);
  }

  /** Moves a row on by one sample, with a surprise from `input` for each bit of `mask`. False if nothing has changed. */
  replay(mask: number, input: ByteReader, row = 0): boolean {
    const { kept, stepsPerUnit, moving } = this;
    const first = row * this.width;
    const rates = first + stepsPerUnit.length;
    const goesOn = kept[rates + moving];
    for (let rest = mask & ((1 << stepsPerUnit.length) - 1); rest !== 0; rest &= rest - 1) {
      const field = lowestBit(rest);
      kept[(field < moving ? rates : first) + field] += input.signed();
    }
    let hasChanged = mask !== 0;
    for (let field = 0; field < moving; field++) {
      hasChanged ||= kept[rates + field] !== 0;
      kept[first + field] += kept[rates + field];
      kept[rates + field] *= goesOn;
    }
    kept[rates + moving] = 1;
    return hasChanged;
  }

  /** The number at this place of the layout. */
  at(field: number, row = 0): number {
    return this.kept[row * this.width + field] / this.stepsPerUnit[field];
  }

  /** Puts a row's numbers into `values`. */
  fill(values: Float64Array, row = 0): Float64Array {
    for (let field = 0; field < this.stepsPerUnit.length; field++) values[field] = this.at(field, row);
    return values;
  }
}

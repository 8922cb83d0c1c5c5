import type { ByteReader, ByteWriter } from "./bytes.ts";
import type { RecordedInputs, RecordedUser } from "./sample.ts";

/** Numbers that are stored as whole steps. The first `moving` are expected to change as they last did. */
export interface Layout<Name extends string> {
  names: readonly Name[];
  stepsPerUnit: readonly number[];
  moving: number;
}

function layout<Name extends string>(moving: number, steps: Record<Name, number>): Layout<Name> {
  return { moving, names: Object.keys(steps) as Name[], stepsPerUnit: Object.values(steps) };
}

// Order and steps are the file format's. What changes most comes first, so that its bits fit one byte of a mask.
export const USER_LAYOUT = layout<Exclude<keyof RecordedUser, "serial" | "name" | "typeName" | "role">>(3, {
  x: 1e4,
  y: 1e4,
  position: 1e3,
  heading: 1e5,
  speed: 1e4,
  acceleration: 1e3,
  steer: 1e4,
  lateral: 1e3,
  lean: 1e4,
  z: 1e3,
  pitch: 1e4,
  signals: 1,
  lane: 1,
  hidden: 1,
  shape: 1,
  colour: 1,
  length: 1e4,
  width: 1e4,
  height: 1e4,
});

export const INPUT_LAYOUT = layout<keyof RecordedInputs>(0, {
  power: 1e6,
  brake: 1e6,
  steer: 1e6,
  rawPower: 1e6,
  rawBrake: 1e6,
  rawSteer: 1e6,
});

/** Keeps every sum and difference of steps exact. */
const MAX_STEPS = 2 ** 48;

/** The run of one thing's numbers. Writer and reader predict alike, and only what was not foreseen is stored. */
export class Track<Name extends string> {
  /** A bit for each number that differs from its prediction. */
  mask = 0;
  private readonly steps: number[];
  private readonly rates: number[];
  private readonly surprises: number[];
  private isNew = true;

  constructor(private readonly layout: Layout<Name>) {
    this.steps = layout.names.map(() => 0);
    this.rates = [...this.steps];
    this.surprises = [...this.steps];
  }

  observe(values: Readonly<Record<Name, number>>): void {
    const { names, stepsPerUnit } = this.layout;
    this.mask = 0;
    for (let field = 0; field < names.length; field++) {
      const steps = Math.round(values[names[field]] * stepsPerUnit[field]);
      const surprise = (Math.abs(steps) < MAX_STEPS ? steps : 0) - this.steps[field] - this.rates[field];
      this.surprises[field] = surprise;
      if (surprise !== 0) this.mask |= 1 << field;
    }
    this.advance();
  }

  write(output: ByteWriter): void {
    output.unsigned(this.mask);
    for (let field = 0; this.mask >> field !== 0; field++) {
      if (this.mask & (1 << field)) output.signed(this.surprises[field]);
    }
  }

  read(input: ByteReader): void {
    this.mask = input.unsigned();
    for (let field = 0; field < this.steps.length; field++) {
      if (this.mask & (1 << field)) this.surprises[field] = input.signed();
    }
  }

  /** Moves on by one sample, by what was read since the last or else as predicted. */
  replay(): void {
    this.advance();
    this.mask = 0;
  }

  fill(values: Record<Name, number>): void {
    const { names, stepsPerUnit } = this.layout;
    for (let field = 0; field < names.length; field++) values[names[field]] = this.steps[field] / stepsPerUnit[field];
  }

  private advance(): void {
    const moving = this.isNew ? 0 : this.layout.moving;
    for (let field = 0; field < moving || this.mask >>> field !== 0; field++) {
      if (field === this.steps.length) break;
      const change = this.rates[field] + (this.mask & (1 << field) ? this.surprises[field] : 0);
      this.steps[field] += change;
      if (field < moving) this.rates[field] = change;
    }
    this.isNew = false;
  }
}

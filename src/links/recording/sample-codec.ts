import * as z from "zod";
import type { Head } from "../../model/frames/head.ts";
import { type ByteReader, ByteWriter, Malformed } from "./bytes.ts";
import { type Company, type Crowd, CrowdReader, CrowdWriter } from "./crowd.ts";
import { areAlike, type DisplayList, listOf, readDisplays } from "./displays.ts";
import { HEAD_LAYOUT, headOf, INPUT_LAYOUT, inputsFrom, numbersOf } from "./layouts.ts";
import { Predictor } from "./predictor.ts";
import { measuredSchema } from "./records.ts";
import type { RecordedInputs, Sample } from "./sample.ts";

// A decoder lasts from one key chunk to the next, and an encoder restarts at each.

/** A sample as it is written. The rider is a crowd of one. */
export type CapturedSample = Omit<Sample, "rider" | "others"> & { rider?: Crowd; others?: Crowd };

/** The parts that a sample has, in the order in which they follow. */
const Part = {
  rider: 1,
  inputs: 2,
  readings: 4,
  others: 8,
  signals: 16,
  displays: 32,
  head: 64,
  measured: 128,
} as const;
/** A crowd of more is written over the next so many ticks. The tick of a traffic step has enough to do. */
const SPREAD = { beyond: 500, ticks: 5 };
const readingsSchema = z.record(z.string(), z.array(z.unknown()));

function firstChange(before: Uint8Array, after: Uint8Array, from: number): number {
  for (let signal = from; signal < before.length; signal++) if (before[signal] !== after[signal]) return signal;
  return -1;
}

export class SampleEncoder {
  private readonly written = new ByteWriter();
  /** What follows a crowd that is only partly written, and how many of it each tick writes: 0 while there is none. */
  private readonly behind = new ByteWriter();
  private perTick = 0;
  private readonly rider = new CrowdWriter();
  private readonly others = new CrowdWriter();
  private readonly inputs = new Predictor(INPUT_LAYOUT);
  private readonly head = new Predictor(HEAD_LAYOUT);
  private readonly signals: Uint8Array;
  private displays: DisplayList = [];
  private measured = "{}";

  constructor(signalCount: number) {
    this.signals = new Uint8Array(signalCount);
  }

  /** All that has been written since it was last taken. */
  take(): Uint8Array {
    this.proceed(Number.POSITIVE_INFINITY);
    return this.written.take();
  }

  /** Right after `take`. */
  restart(): void {
    for (const part of [this.rider, this.others, this.inputs, this.head]) part.restart();
    this.signals.fill(0);
    this.displays = [];
    this.measured = "{}";
  }

  write(sample: CapturedSample): void {
    const { rider, inputs, readings, others, signals, displays, head } = sample;
    const measured = sample.measured ? JSON.stringify(sample.measured) : "{}";
    const lit = listOf(displays);
    const displaysChanged = !areAlike(lit, this.displays);
    const changed = firstChange(this.signals, signals, 0);
    this.proceed(others ? Number.POSITIVE_INFINITY : this.perTick);
    this.output.unsigned(
      (rider ? Part.rider : 0) |
        (inputs ? Part.inputs : 0) |
        (readings ? Part.readings : 0) |
        (others ? Part.others : 0) |
        (changed >= 0 ? Part.signals : 0) |
        (displaysChanged ? Part.displays : 0) |
        (head ? Part.head : 0) |
        (measured !== this.measured ? Part.measured : 0),
    );
    if (rider) {
      this.rider.begin(this.output, rider);
      this.rider.proceed(this.output);
    }
    if (inputs) {
      this.inputs.observe(numbersOf(INPUT_LAYOUT, inputs));
      this.inputs.write(this.output);
    }
    if (readings) this.output.json(readings);
    if (others) this.beginOthers(others);
    if (changed >= 0) this.writeSignals(this.output, signals, changed);
    if (displaysChanged) this.output.json(lit);
    this.displays = lit;
    if (head) {
      this.head.observe(numbersOf(HEAD_LAYOUT, head));
      this.head.write(this.output);
    }
    if (measured !== this.measured) this.output.json(sample.measured ?? {});
    this.measured = measured;
  }

  private get output(): ByteWriter {
    return this.perTick > 0 ? this.behind : this.written;
  }

  private beginOthers(others: Crowd): void {
    this.others.begin(this.written, others);
    if (others.rows.length > SPREAD.beyond) this.perTick = Math.ceil(others.rows.length / SPREAD.ticks);
    else this.others.proceed(this.written);
  }

  private proceed(most: number): void {
    if (this.perTick === 0 || !this.others.proceed(this.written, most)) return;
    this.perTick = 0;
    this.written.append(this.behind.take());
  }

  private writeSignals(output: ByteWriter, signals: Uint8Array, first: number): void {
    for (let last = -1, at = first; at >= 0; last = at, at = firstChange(this.signals, signals, at + 1)) {
      output.unsigned(at - last);
      output.unsigned(signals[at]);
    }
    output.unsigned(0);
    this.signals.set(signals);
  }
}

export class SampleDecoder {
  private readonly rider = new CrowdReader();
  private readonly others: CrowdReader;
  private readonly inputs = new Predictor(INPUT_LAYOUT);
  private readonly head = new Predictor(HEAD_LAYOUT);
  private signals: Uint8Array;
  private displays: Sample["displays"];
  private measured: Sample["measured"];

  constructor(signalCount: number, company?: Company) {
    this.others = new CrowdReader(company);
    this.signals = new Uint8Array(signalCount);
  }

  /** How many others the last sample of them held, whether asked for or not. */
  get crowdSize(): number {
    return this.others.size;
  }

  read(input: ByteReader, time: number, events: Sample["events"]): Sample {
    const parts = input.unsigned();
    const rider = parts & Part.rider ? this.rider.readOne(input) : undefined;
    return {
      time,
      events,
      rider,
      inputs: parts & Part.inputs ? this.readInputs(input) : undefined,
      readings: parts & Part.readings ? readingsSchema.safeParse(input.json()).data : undefined,
      others: parts & Part.others ? this.others.read(input, rider) : undefined,
      signals: parts & Part.signals ? this.readSignals(input) : this.signals,
      displays: parts & Part.displays ? this.readDisplays(input) : this.displays,
      head: parts & Part.head ? this.readHead(input) : undefined,
      measured: parts & Part.measured ? this.readMeasured(input) : this.measured,
    };
  }

  private readInputs(input: ByteReader): RecordedInputs {
    this.inputs.replay(input.unsigned(), input);
    return inputsFrom(this.inputs);
  }

  private readHead(input: ByteReader): Head {
    this.head.replay(input.unsigned(), input);
    return headOf(this.head);
  }

  private readMeasured(input: ByteReader): Sample["measured"] {
    this.measured = measuredSchema.safeParse(input.json()).data;
    if (!this.measured) throw new Malformed("a sample's measurements do not follow the format");
    return this.measured;
  }

  private readDisplays(input: ByteReader): Sample["displays"] {
    this.displays = readDisplays(input);
    return this.displays;
  }

  /** Earlier samples keep their letters. */
  private readSignals(input: ByteReader): Uint8Array {
    this.signals = this.signals.slice();
    for (let at = -1, step = input.unsigned(); step > 0; step = input.unsigned()) {
      at += step;
      if (at >= this.signals.length) throw new Malformed("a signal is not there");
      this.signals[at] = input.unsigned();
    }
    return this.signals;
  }
}

import { type Calibration, isEmpty } from "../../model/devices/calibration.ts";
import type { Status } from "../../model/events.ts";
import { joinBytes, jsonBytes } from "./bytes.ts";
import { type Chunk, ChunkKind, openingBytes, storeChunk } from "./chunks.ts";
import type { Header, Log, TrialResult } from "./records.ts";
import { type CapturedSample, SampleEncoder } from "./sample-codec.ts";
import { encodeBlocks, type Stream, type StreamBlock } from "./streams.ts";

/** Half a second: with one chunk on its way to the disk and one being filled, a crash loses less than a second. */
const CHUNK_TICKS = 50;
/** Reading can start this often. */
const KEY_TICKS = 500;
/** A chunk ends early when it holds so many states of road users, to stay within what a reader accepts. */
const FULL_CHUNK_STATES = 100_000;

/** Turns one sample for each tick into chunks, which wait in `queue` for the host to compress and store them. */
export class RecordingWriter {
  readonly queue: Chunk[] = [];
  private readonly encoder: SampleEncoder;
  private log: Log = { events: [], statuses: [], clock: [], calibrations: [] };
  private calibration: { seen?: Calibration; text?: string } = {};
  private readonly statuses = new Map<string, Status>();
  /** What waits of each stream, in the order of their numbers. */
  private readonly streams = new Map<Stream, StreamBlock[]>();
  private ticks = 0;
  private chunkStart = 0;
  private chunkStates = 0;
  private keyStart = 0;

  constructor(signalCount: number) {
    this.encoder = new SampleEncoder(signalCount);
  }

  add(sample: CapturedSample): void {
    if (this.ticks === 0 || (sample.others && this.ticks - this.keyStart >= KEY_TICKS)) {
      this.flush();
      this.encoder.restart();
      this.keyStart = this.ticks;
    }
    this.encoder.write(sample);
    for (const event of sample.events) this.log.events.push(event);
    this.ticks++;
    this.chunkStates += sample.others?.rows.length ?? 0;
    if (this.ticks - this.chunkStart >= CHUNK_TICKS || this.chunkStates >= FULL_CHUNK_STATES) this.flush();
  }

  noteStatuses(time: number, statuses: ReadonlyMap<string, Status>): void {
    for (const [name, { level, text }] of statuses) {
      const last = this.statuses.get(name);
      if (last?.level === level && last.text === text) continue;
      this.statuses.set(name, { level, text });
      this.log.statuses.push({ time, name, level, text });
    }
  }

  noteCalibration(time: number, calibration: Calibration | undefined): void {
    if (!calibration || calibration === this.calibration.seen) return;
    const text = JSON.stringify(calibration);
    const isNews = this.calibration.text === undefined ? !isEmpty(calibration) : text !== this.calibration.text;
    if (isNews) this.log.calibrations.push({ time, calibration: { ...calibration } });
    this.calibration = { seen: calibration, text: isNews ? text : this.calibration.text };
  }

  noteClock(time: number, utc: string): void {
    this.log.clock.push({ time, utc });
  }

  noteStream(block: StreamBlock): void {
    const waiting = this.streams.get(block.stream) ?? [];
    this.streams.set(block.stream, waiting);
    waiting.push(block);
  }

  /** Queues all that has been added. The log goes first, so that no stored sample lacks its events. */
  flush(): void {
    if (Object.values(this.log).some((entries) => entries.length > 0)) {
      this.queue.push({ kind: ChunkKind.log, index: this.chunkStart, payload: jsonBytes(this.log) });
      this.log = { events: [], statuses: [], clock: [], calibrations: [] };
    }
    for (const [index, waiting] of [...this.streams.values()].entries()) {
      if (waiting.length > 0)
        this.queue.push({ kind: ChunkKind.stream, index, payload: encodeBlocks(waiting.splice(0)) });
    }
    if (this.ticks === this.chunkStart) return;
    const kind = this.chunkStart === this.keyStart ? ChunkKind.keySamples : ChunkKind.samples;
    this.queue.push({ kind, index: this.chunkStart, payload: this.encoder.take() });
    this.chunkStart = this.ticks;
    this.chunkStates = 0;
  }

  end(reason: string): void {
    this.flush();
    this.queue.push(endChunk(reason));
  }
}

export function endChunk(reason: string): Chunk {
  return { kind: ChunkKind.end, index: 0, payload: jsonBytes({ reason }) };
}

/** What a file starts with. The scenario's files follow. */
export function storedHeader(header: Header): Uint8Array {
  return joinBytes([openingBytes(), storeChunk({ kind: ChunkKind.header, index: 0, payload: jsonBytes(header) })]);
}

/** To be appended to a recording, finished or not. */
export function storedResult(result: TrialResult): Uint8Array {
  return storeChunk({ kind: ChunkKind.result, index: 0, payload: jsonBytes(result) });
}

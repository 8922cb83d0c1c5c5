import type * as z from "zod";
import { InputError } from "../../base/files/input-error.ts";
import { refuseLaterVersion } from "../../base/files/version.ts";
import { TICKS_PER_SECOND, toTicks } from "../../base/time.ts";
import { loadScenario } from "../../load/scenario/load.ts";
import { type PackedScenario, unpackScenario } from "../../load/scenario/packed.ts";
import type { SimulationEvent } from "../../model/events.ts";
import type { Scenario } from "../../model/scenario/scenario.ts";
import { ByteReader, joinBytes, Malformed, parseJson } from "./bytes.ts";
import { type Chunk, ChunkKind, FORMAT_VERSION, OPENING_BYTES, payloadOf, versionIn } from "./chunks.ts";
import type { Company } from "./crowd.ts";
import {
  endSchema,
  type Header,
  headerSchema,
  type Log,
  logSchema,
  resultSchema,
  signalCountOf,
  type TrialResult,
} from "./records.ts";
import type { Sample } from "./sample.ts";
import { SampleDecoder } from "./sample-codec.ts";
import { type ByteSource, buffered, type FoundChunk, scanChunks } from "./scan.ts";
import { decodeBlock, type Stream, type StreamBlock } from "./streams.ts";

const MAX_SCENARIO_BYTES = 2 ** 30;
/** Header, events and statuses, which are held in memory. */
const MAX_JSON_BYTES = 256 * 2 ** 20;
/** Whoever stands still takes no bytes, so the size of a chunk says nothing of what it decodes to. */
const MAX_CHUNK_TICKS = 100;
const MAX_CHUNK_STATES = 1_000_000;
const NO_EVENTS: readonly SimulationEvent[] = [];

/** Saves the work of what is not wanted. */
export interface Selection {
  /** Everyone, by default. */
  company?: Company;
  /** Is asked at each place where reading can start, with the time of the next. If false, the samples until then are skipped. */
  needsBefore?(time: number): boolean;
}

/** A chunk in the file, or one that has not been stored. */
type Piece = FoundChunk | Chunk;

/** A recording that is open for reading. Samples stay in the file until they are asked for. */
export class Recording {
  header!: Header;
  /** Seconds of simulation time at the last sample. */
  end = 0;
  /** Why the ride ended, if its end was recorded. */
  endReason: string | undefined;
  /** Whether something is missing from within, and not only from the end. */
  damaged = false;
  /** What a study has said of this attempt. */
  result: TrialResult | undefined;
  readonly events: SimulationEvent[] = [];
  readonly statuses: Log["statuses"] = [];
  readonly clock: Log["clock"] = [];
  readonly calibrations: Log["calibrations"] = [];

  /** Each starts with a key chunk, and has no gap. */
  private readonly runs: Piece[][] = [];
  private readonly filePieces: Piece[] = [];
  private readonly streamPieces: Piece[] = [];
  private readonly eventsByTick = new Map<number, SimulationEvent[]>();
  private jsonBytes = 0;
  /** The last run, while nothing is missing from it. */
  private run: Piece[] | undefined;

  private constructor(private readonly source: ByteSource) {}

  /** Checks every chunk. Throws an `InputError` if not even the header is whole. `unstored` follow the file's. */
  static async open(source: ByteSource, unstored: readonly Chunk[] = []): Promise<Recording> {
    const recording = new Recording(buffered(source));
    await recording.index(unstored).catch((error) => recording.refuse(error));
    return recording;
  }

  get complete(): boolean {
    return this.endReason !== undefined && !this.damaged;
  }

  /** Seconds, counting each sample as one tick long. */
  get duration(): number {
    return this.runs.length === 0 ? 0 : (toTicks(this.end - this.header.begin) + 1) / TICKS_PER_SECOND;
  }

  /**
   * The samples of about half a second at a time, from the last place before `from` where reading can start.
   * Time jumps where the file is damaged.
   */
  async *batches(from: number = this.header.begin, { company, needsBefore }: Selection = {}): AsyncGenerator<Sample[]> {
    const { runs, header } = this;
    const after = runs.findIndex(([key]) => key.index > toTicks(from - header.begin));
    try {
      for (let at = Math.max((after < 0 ? runs.length : after) - 1, 0); at < runs.length; at++) {
        if (needsBefore?.(this.timeOf(runs[at + 1]?.[0].index ?? Number.POSITIVE_INFINITY)) === false) continue;
        const decoder = new SampleDecoder(signalCountOf(header.lights), company);
        for (const chunk of runs[at]) yield this.decode(decoder, await this.payload(chunk), chunk.index);
      }
    } catch (error) {
      this.refuse(error);
    }
  }

  /** The lab's own streams. One that was lost and found again is listed anew, as its channels may have changed. */
  async streams(): Promise<Stream[]> {
    return [...(await this.streamsByNumber()).values()];
  }

  /** The samples of the streams that are wanted, about half a second of one at a time. */
  async *streamBlocks(isWanted: (stream: Stream) => boolean = () => true): AsyncGenerator<StreamBlock> {
    const wanted = new Map([...(await this.streamsByNumber())].filter(([, stream]) => isWanted(stream)));
    for (const piece of this.streamPieces) if (wanted.has(piece.index)) yield await this.block(piece);
  }

  /** The scenario's files, and how they were loaded. */
  async packedScenario(): Promise<PackedScenario> {
    return { request: this.header.load, files: await this.files().catch((error) => this.refuse(error)) };
  }

  /** Loads the scenario from the files within. */
  async scenario(): Promise<Scenario> {
    return loadScenario(unpackScenario(await this.packedScenario())).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`its scenario does not load: ${error.message}`, { file: this.source.name });
    });
  }

  private async streamsByNumber(): Promise<Map<number, Stream>> {
    const streams = new Map<number, Stream>();
    for (const piece of this.streamPieces) {
      if (!streams.has(piece.index)) streams.set(piece.index, (await this.block(piece)).stream);
    }
    return streams;
  }

  private block(piece: Piece): Promise<StreamBlock> {
    return this.payload(piece)
      .then(decodeBlock)
      .catch((error) => this.refuse(error));
  }

  private async files(): Promise<Record<string, Uint8Array>> {
    const { files } = this.header;
    const pieces = files.map((): Uint8Array[] => []);
    let total = 0;
    for (const chunk of this.filePieces) {
      const piece = await this.payload(chunk);
      total += piece.length;
      if (total > MAX_SCENARIO_BYTES) throw new Malformed("its scenario is larger than 1 GiB");
      pieces[chunk.index]?.push(piece);
    }
    return Object.fromEntries(
      files.map(({ path, size }, index) => {
        const bytes = joinBytes(pieces[index]);
        if (bytes.length !== size) throw new Malformed(`its copy of ${path} is not whole`);
        return [path, bytes];
      }),
    );
  }

  private async index(unstored: readonly Chunk[]): Promise<void> {
    const version = versionIn(await this.source.read(0, OPENING_BYTES));
    const place = { file: this.source.name };
    if (!version) throw new InputError("is not a Kerbside recording", place);
    refuseLaterVersion({ version }, FORMAT_VERSION, place.file);
    for await (const chunk of scanChunks(this.source)) {
      if (!this.header && chunk.kind !== ChunkKind.header) break;
      // A study appends its result to whatever a crash has left.
      if (chunk.followsDamage && chunk.kind !== ChunkKind.result) [this.damaged, this.run] = [true, undefined];
      await this.take(chunk);
    }
    for (const chunk of unstored) await this.take(chunk);
    if (!this.header) throw new Malformed("its header is not whole");
    this.end = this.header.begin;
    for await (const batch of this.batches(Number.POSITIVE_INFINITY, { company: { range: 0 } }))
      this.end = batch.at(-1)?.time ?? this.end;
  }

  private async take(chunk: Piece): Promise<void> {
    if (chunk.kind === ChunkKind.keySamples) {
      this.run = [chunk];
      this.runs.push(this.run);
    } else if (chunk.kind === ChunkKind.samples) this.run?.push(chunk);
    else if (chunk.kind === ChunkKind.header) this.header ??= await this.json(chunk, headerSchema);
    else if (chunk.kind === ChunkKind.file) this.filePieces.push(chunk);
    else if (chunk.kind === ChunkKind.stream) this.streamPieces.push(chunk);
    else if (chunk.kind === ChunkKind.log) this.takeLog(await this.json(chunk, logSchema));
    else if (chunk.kind === ChunkKind.end) this.endReason = (await this.json(chunk, endSchema)).reason;
    else if (chunk.kind === ChunkKind.result) this.result = await this.json(chunk, resultSchema);
  }

  private takeLog({ events, statuses, clock, calibrations }: Log): void {
    for (const one of calibrations) this.calibrations.push(one);
    for (const status of statuses) this.statuses.push(status);
    for (const tie of clock) this.clock.push(tie);
    for (const event of events as SimulationEvent[]) {
      const tick = toTicks(event.time - this.header.begin);
      if (!this.eventsByTick.has(tick)) this.eventsByTick.set(tick, []);
      this.eventsByTick.get(tick)?.push(event);
      this.events.push(event);
    }
  }

  private timeOf(tick: number): number {
    return (toTicks(this.header.begin) + tick) / TICKS_PER_SECOND;
  }

  private decode(decoder: SampleDecoder, payload: Uint8Array, firstTick: number): Sample[] {
    const input = new ByteReader(payload);
    const samples: Sample[] = [];
    for (let tick = firstTick, states = 0; !input.isDone; tick++) {
      const sample = decoder.read(input, this.timeOf(tick), this.eventsByTick.get(tick) ?? NO_EVENTS);
      if (sample.others) states += decoder.crowdSize;
      if (samples.push(sample) > MAX_CHUNK_TICKS || states > MAX_CHUNK_STATES) {
        throw new Malformed("a chunk has too many samples");
      }
    }
    return samples;
  }

  private async payload(piece: Piece): Promise<Uint8Array> {
    return "payload" in piece ? piece.payload : payloadOf(await this.source.read(piece.offset, piece.size));
  }

  private async json<Value>(chunk: Piece, schema: z.ZodType<Value>): Promise<Value> {
    const payload = await this.payload(chunk);
    this.jsonBytes += payload.length;
    if (this.jsonBytes > MAX_JSON_BYTES) throw new Malformed("its events are larger than 256 MiB");
    const { data } = schema.safeParse(parseJson(payload));
    if (data !== undefined) return data;
    throw new Malformed(
      `${"offset" in chunk ? `the chunk at byte ${chunk.offset}` : "a chunk"} does not follow the format`,
    );
  }

  private refuse(error: unknown): never {
    throw error instanceof Malformed
      ? new InputError(`is damaged: ${error.message}`, { file: this.source.name })
      : error;
  }
}

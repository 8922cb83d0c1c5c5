import { type FileHandle, open } from "node:fs/promises";
import { promisify } from "node:util";
import { deflate } from "node:zlib";
import { messageOf } from "../../../../base/files/input-error.ts";
import { type Chunk, ChunkKind, storeChunk } from "../../../../links/recording/chunks.ts";
import type { Status } from "../../../../model/events.ts";
import type { RecordingSink } from "../../../ride/record-ride.ts";
import { isStream } from "../../files/identity.ts";
import { OutsideError } from "../../process/outside-error.ts";

/** What waits in memory for a full or slow disk, beyond the scenario, before the recording is given up. */
const MAX_BACKLOG_BYTES = 64 * 2 ** 20;
/** A disk that has not taken this many chunks of samples raises an alarm. */
const LATE_CHUNKS = 10;
/** How often the disk is made to store what it has, against a power cut. */
const SYNC_MS = 5000;
const FINE: Status = { level: "ok", text: "on" };

function describeFault(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  return code === "ENOSPC" || code === "EDQUOT" ? "the disk is full" : messageOf(error);
}

/** Appends to a new file, compressing off the main thread. What the disk refuses waits, and is offered again. */
export class FileSink implements RecordingSink {
  private readonly backlog: { bytes: Promise<Uint8Array>; size: number; hasSamples: boolean; written: number }[] = [];
  private backlogBytes = 0;
  private waitingSamples = 0;
  private path = "";
  private file: FileHandle | undefined;
  private writing: Promise<void> | undefined;
  private fault: unknown;
  private isGivenUp = false;
  private syncedAt = performance.now();

  constructor(
    private readonly claim: () => string,
    private readonly onProgress: () => void,
  ) {}

  get status(): Status {
    if (this.fault === undefined && !this.isGivenUp && this.waitingSamples < LATE_CHUNKS) return FINE;
    const cause = this.fault === undefined ? "the disk is too slow" : describeFault(this.fault);
    return {
      level: "alarm",
      text: `${cause}: ${this.isGivenUp ? "recording has stopped" : "the ride is not being saved"}`,
    };
  }

  /** Whether a whole second waits for a disk that works. */
  get isBehind(): boolean {
    return this.fault === undefined && this.waitingSamples > 1;
  }

  append(item: Uint8Array | Chunk): void {
    this.isGivenUp ||= this.backlogBytes > MAX_BACKLOG_BYTES;
    if (item instanceof Uint8Array) {
      this.backlog.push({ bytes: Promise.resolve(item), size: 0, hasSamples: false, written: 0 });
    } else if (!this.isGivenUp) {
      const bytes = promisify(deflate)(item.payload).then((compressed) => storeChunk(item, compressed));
      const hasSamples = item.kind === ChunkKind.samples || item.kind === ChunkKind.keySamples;
      this.backlog.push({ bytes, size: item.payload.length, hasSamples, written: 0 });
      this.backlogBytes += item.payload.length;
      this.waitingSamples += Number(hasSamples);
    }
    this.writing ??= this.writeBacklog();
  }

  async close(): Promise<void> {
    await this.writing;
    await this.writeBacklog();
    await this.sync();
    await this.file?.close();
    if (this.status.level === "alarm") {
      const cause = this.fault === undefined ? "the disk was too slow" : describeFault(this.fault);
      throw new OutsideError(`${this.path}: the recording is incomplete: ${cause}`, "write");
    }
  }

  private async writeBacklog(): Promise<void> {
    try {
      this.file = await (this.file ?? this.create());
      while (this.backlog.length > 0) await this.writeFirst(this.file);
      this.fault = undefined;
    } catch (error) {
      this.fault = error;
    }
    this.writing = undefined;
    this.onProgress();
  }

  private async create(): Promise<FileHandle> {
    this.path = this.claim();
    return open(this.path, isStream(this.path) ? "a" : "ax");
  }

  private async writeFirst(file: FileHandle): Promise<void> {
    const first = this.backlog[0];
    const bytes = await first.bytes;
    while (first.written < bytes.length) first.written += (await file.write(bytes, first.written)).bytesWritten;
    this.backlog.shift();
    this.backlogBytes -= first.size;
    this.waitingSamples -= Number(first.hasSamples);
    this.onProgress();
    if (performance.now() - this.syncedAt > SYNC_MS) void this.sync();
  }

  private async sync(): Promise<void> {
    this.syncedAt = performance.now();
    await this.file?.datasync().catch((error: NodeJS.ErrnoException) => {
      // Pipes and devices have nothing to store.
      if (error.code !== "EINVAL") this.fault = error;
    });
  }
}

import { joinBytes } from "../../links/recording/bytes.ts";
import { type Chunk, storeChunk } from "../../links/recording/chunks.ts";
import { Recording } from "../../links/recording/reader.ts";
import { bytesSource } from "../../links/recording/scan.ts";
import type { Status } from "../../model/events.ts";
import type { RecordingSink } from "./record-ride.ts";

/** Compresses only when the bytes are asked for. Packing and unpacking took a fifteenth of a sweep that keeps no recordings. */
export class MemorySink implements RecordingSink {
  readonly status: Status = { level: "ok", text: "on" };
  private readonly stored: Uint8Array[] = [];
  private readonly unstored: Chunk[] = [];

  append(item: Uint8Array | Chunk): void {
    if (item instanceof Uint8Array) this.store().push(item);
    else this.unstored.push(item);
  }

  async close(): Promise<void> {}

  open(): Promise<Recording> {
    return Recording.open(bytesSource(joinBytes(this.stored)), this.unstored);
  }

  bytes(): Uint8Array {
    return joinBytes(this.store());
  }

  private store(): Uint8Array[] {
    for (const chunk of this.unstored.splice(0)) this.stored.push(storeChunk(chunk));
    return this.stored;
  }
}

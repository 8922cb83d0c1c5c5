import { createWriteStream } from "node:fs";
import { PassThrough, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { XmlQueue } from "../../../links/sumo-outputs/xml-queue.ts";
import { writeFailure } from "../process/outside-error.ts";

/** Bytes that may wait for the disk before the ride does too. */
const MAX_BACKLOG = 2 ** 24;

/** An XML file that is fed from a queue. It is made at the first `flush`, and gzipped if its name ends in `.gz`. */
export class OutputFile {
  readonly queue = new XmlQueue();
  private stream: Writable | undefined;
  private written: Promise<void> | undefined;

  constructor(
    private readonly path: string,
    private readonly root: string,
    schema: string,
    private readonly onError: (error: unknown) => void,
    /** Where the bytes go, if that is a draft of `path`. */
    private readonly destination: string = path,
  ) {
    this.queue
      .markup(`<?xml version="1.0" encoding="UTF-8"?>\n<${root}`)
      .text("xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance")
      .text("xsi:noNamespaceSchemaLocation", `http://sumo.dlr.de/xsd/${schema}`)
      .markup(">\n");
  }

  get isBehind(): boolean {
    return (this.stream?.writableLength ?? 0) > MAX_BACKLOG;
  }

  flush(): void {
    if (!this.stream) {
      const stream = /\.gz$/i.test(this.path) ? createGzip() : new PassThrough();
      this.written = pipeline(stream, createWriteStream(this.destination, { highWaterMark: MAX_BACKLOG })).catch(
        (error: Error) => {
          throw writeFailure(this.path, error);
        },
      );
      this.written.catch(this.onError);
      this.stream = stream;
    }
    if (this.queue.length > 0) this.stream.write(this.queue.take());
  }

  async close(): Promise<void> {
    if (!this.stream) return;
    this.stream.end(this.queue.markup(`</${this.root}>\n`).take());
    await this.written;
  }
}

import { closeSync, openSync, writeFileSync } from "node:fs";
import { writeFailure } from "../../node/process/outside-error.ts";

const CHUNK_CHARACTERS = 1 << 20;

/** Writes each call of a system as a slice in the Trace Event format, which Perfetto and Chromium open. */
export class TraceFile {
  /** Opened at the first write, so that a scenario that fails to load replaces no file. */
  private file: number | undefined;
  private text: string;

  constructor(
    private readonly path: string,
    thread: string,
  ) {
    const title = { name: "thread_name", ph: "M", pid: 1, tid: 1, args: { name: thread } };
    this.text = `{"traceEvents":[\n${JSON.stringify(title)}`;
  }

  readonly record = (name: string, startMs: number, endMs: number): void => {
    const [ts, dur] = [startMs, endMs - startMs].map((ms) => Math.floor(ms * 1e6) / 1e3);
    this.text += `,\n${JSON.stringify({ name, ph: "X", pid: 1, tid: 1, ts, dur })}`;
    if (this.file === undefined || this.text.length >= CHUNK_CHARACTERS) this.flush();
  };

  close(): void {
    if (this.file === undefined) return;
    this.text += "\n]}\n";
    this.flush();
    closeSync(this.file);
  }

  private flush(): void {
    try {
      this.file ??= openSync(this.path, "w");
      writeFileSync(this.file, this.text);
    } catch (error) {
      throw writeFailure(this.path, error);
    }
    this.text = "";
  }
}

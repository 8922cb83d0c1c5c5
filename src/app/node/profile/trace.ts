import { closeSync, openSync, writeFileSync } from "node:fs";
import { Draft } from "../outputs/draft.ts";

const CHUNK_CHARACTERS = 1 << 20;

/** Writes each call of a system as a slice in the Trace Event format, which Perfetto and Chromium open. */
export class TraceFile {
  /** Opened at the first write, so that a scenario that fails to load replaces no file. */
  private file: number | undefined;
  private text: string;
  private readonly draft: Draft;

  constructor(path: string, thread: string) {
    this.draft = new Draft(path);
    const title = { name: "thread_name", ph: "M", pid: 1, tid: 1, args: { name: thread } };
    this.text = `{"traceEvents":[\n${JSON.stringify(title)}`;
  }

  readonly record = (name: string, startMs: number, endMs: number): void => {
    const [ts, dur] = [startMs, endMs - startMs].map((ms) => Math.floor(ms * 1e6) / 1e3);
    this.text += `,\n${JSON.stringify({ name, ph: "X", pid: 1, tid: 1, ts, dur })}`;
    if (this.file === undefined || this.text.length >= CHUNK_CHARACTERS) this.flush();
  };

  /** Ends the trace and puts it in its place. */
  finish(): void {
    if (this.file === undefined) return;
    this.text += "\n]}\n";
    this.flush();
    this.draft.publish();
  }

  /** What has not been finished is dropped. */
  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.draft.discard();
  }

  private flush(): void {
    try {
      this.file ??= openSync(this.draft.path, "w");
      writeFileSync(this.file, this.text);
    } catch (error) {
      this.draft.fail(error);
    }
    this.text = "";
  }
}

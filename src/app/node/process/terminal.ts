import { closeSync, fstatSync, writeFileSync } from "node:fs";
import { isatty } from "node:tty";
import { writeFailure } from "./outside-error.ts";

const STANDARD_OUTPUT = "standard output";
/** The terminal has been closed, or the reader of a pipe has had enough. */
const NOBODY_READS = ["EIO", "EPIPE"];

let results: typeof process.stdout | typeof process.stderr = process.stdout;

/** Keeps a message that cannot be printed from ending the process while it still has files and links to close. */
export function outliveTerminal(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (NOBODY_READS.includes(error.code ?? "")) return;
    console.error(`Error: ${writeFailure(STANDARD_OUTPUT, error).message}`);
    process.exitCode = 1;
  });
  // Node restores a terminal's settings as it exits, and aborts if that has gone. It skips a closed descriptor.
  const terminals = [0, 1, 2].filter((descriptor) => isatty(descriptor));
  process.on("exit", () => {
    for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
  });
}

/** An output goes to the file behind standard output, where a printed result would overwrite its first lines. */
export function cedeStandardOutput(): void {
  results = process.stderr;
}

/** Prints a command's result. Redirected to a file, Node's own stream drops without a word what a full disk refuses. */
export function printResult(text: string): void {
  const { fd } = results;
  try {
    if (fstatSync(fd).isFile()) writeFileSync(fd, text);
    else results.write(text);
  } catch (error) {
    throw writeFailure(STANDARD_OUTPUT, error);
  }
}

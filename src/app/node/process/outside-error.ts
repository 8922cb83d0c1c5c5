import { messageOf } from "../../../base/files/input-error.ts";

/** A failure of a disk, a port or another program. Like Node's own, which name a `syscall`, it is shown without a stack. */
export class OutsideError extends Error {
  constructor(
    message: string,
    readonly syscall: string,
  ) {
    super(message);
  }
}

/** The system's words, without its code and the call that failed. */
export function causeOf(error: unknown): string {
  return messageOf(error).replace(/^E[A-Z]+: |, [a-z]+( '.*)?$/g, "");
}

/** The system's own error for a write does not say which file it was. */
export function writeFailure(path: string, error: unknown): OutsideError {
  return new OutsideError(`${path}: cannot be written (${causeOf(error)})`, "write");
}

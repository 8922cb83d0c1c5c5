/** A failure of a disk, a port or another program. Like Node's own, which name a `syscall`, it is shown without a stack. */
export class OutsideError extends Error {
  constructor(
    message: string,
    readonly syscall: string,
  ) {
    super(message);
  }
}

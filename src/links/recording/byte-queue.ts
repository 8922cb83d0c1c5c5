const FIRST_CAPACITY = 2 ** 16;

/** Bytes that gather until they are taken. A writer reserves room, and then fills `bytes` from `length` on. */
export class ByteQueue {
  length = 0;
  protected bytes = new Uint8Array(FIRST_CAPACITY);

  /** Empties the queue. */
  take(): Uint8Array {
    const taken = this.bytes.slice(0, this.length);
    this.length = 0;
    return taken;
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  protected reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

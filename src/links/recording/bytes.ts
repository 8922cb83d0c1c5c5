import { ByteQueue } from "./byte-queue.ts";

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** Bytes that do not follow the format. */
export class Malformed extends Error {}

/** Whole numbers of any size as variable-length integers, and JSON with its length before it. */
export class ByteWriter extends ByteQueue {
  unsigned(value: number): void {
    this.reserve(8);
    let large = value;
    for (; large >= 2 ** 31; large = Math.floor(large / 128)) this.bytes[this.length++] = 128 | (large & 127);
    let rest = large | 0;
    for (; rest >= 128; rest >>= 7) this.bytes[this.length++] = 128 | (rest & 127);
    this.bytes[this.length++] = rest;
  }

  signed(value: number): void {
    this.unsigned(value < 0 ? -2 * value - 1 : 2 * value);
  }

  json(value: unknown): void {
    this.text(JSON.stringify(value));
  }

  text(text: string): void {
    const bytes = encoder.encode(text);
    this.unsigned(bytes.length);
    this.append(bytes);
  }
}

export class ByteReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  unsigned(): number {
    const { bytes } = this;
    // Nearly all fit four bytes, and so the arithmetic of small integers.
    for (let at = this.at, shift = 0, value = 0; shift < 28 && at < bytes.length; shift += 7) {
      const byte = bytes[at++];
      value |= (byte & 127) << shift;
      if (byte >= 128) continue;
      this.at = at;
      return value;
    }
    return this.large();
  }

  signed(): number {
    const value = this.unsigned();
    if (value < 2 ** 28) return (value >> 1) ^ -(value & 1);
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  /** So many bytes, or all that are left. */
  take(length: number = this.bytes.length - this.at): Uint8Array {
    if (length < 0 || this.at + length > this.bytes.length) throw new Malformed("a chunk ends too soon");
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  json(): unknown {
    return parseJson(this.take(this.unsigned()));
  }

  private large(): number {
    let value = 0;
    for (let weight = 1; !this.isDone && weight < 2 ** 56; weight *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    throw new Malformed("a number has no end");
  }
}

export function jsonBytes(value: unknown): Uint8Array {
  return encoder.encode(JSON.stringify(value));
}

export function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decoder.decode(bytes));
  } catch {
    throw new Malformed("not JSON");
  }
}

export function joinBytes(pieces: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    joined.set(piece, at);
    at += piece.length;
  }
  return joined;
}

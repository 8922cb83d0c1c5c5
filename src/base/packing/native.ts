import { createHash } from "node:crypto";
import { deflateSync, inflateSync } from "node:zlib";

// What `portable.ts` does, by Node's own libraries.

/** Node would set 16 kB aside for each result, and most are far smaller. */
const LEAST_ROOM = 1024;

/** A `Buffer` does not copy when it is sliced. */
function plain({ buffer, byteOffset, length }: Uint8Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, length);
}

export function sha256(...parts: Uint8Array[]): Uint8Array {
  return plain(parts.reduce((sum, part) => sum.update(part), createHash("sha256")).digest());
}

export function deflate(bytes: Uint8Array): Uint8Array {
  return plain(deflateSync(bytes, { chunkSize: LEAST_ROOM + bytes.length }));
}

export function inflate(packed: Uint8Array, limit: number): Uint8Array {
  try {
    return plain(inflateSync(packed, { maxOutputLength: limit, chunkSize: LEAST_ROOM + 4 * packed.length }));
  } catch (error) {
    const isTooLarge = (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
    throw isTooLarge ? new Error("it is larger than the limit") : error;
  }
}

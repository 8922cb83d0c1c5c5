import { sha256 as hash } from "@noble/hashes/sha2";
import { Unzlib, zlibSync } from "fflate";

// Import it as "#packing". In Node that is `native.ts`, which is ten times as quick.

/** Each step of inflating yields at most about a thousand times this. */
const INFLATE_STEP = 2 ** 14;

export function sha256(...parts: Uint8Array[]): Uint8Array {
  return parts.reduce((sum, part) => sum.update(part), hash.create()).digest();
}

export function deflate(bytes: Uint8Array): Uint8Array {
  return zlibSync(bytes);
}

/** Throws on anything but zlib's format, and as soon as more than `limit` bytes come of it. */
export function inflate(packed: Uint8Array, limit: number): Uint8Array {
  let [bytes, length] = [new Uint8Array(), 0];
  const inflater = new Unzlib((piece) => {
    if (length + piece.length > limit) throw new Error("it is larger than the limit");
    if (length + piece.length > bytes.length) {
      const larger = new Uint8Array(2 * length + piece.length);
      larger.set(bytes);
      bytes = larger;
    }
    bytes.set(piece, length);
    length += piece.length;
  });
  for (let at = 0; at < packed.length; at += INFLATE_STEP) {
    inflater.push(packed.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= packed.length);
  }
  return bytes.subarray(0, length);
}

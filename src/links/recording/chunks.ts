import { deflate, inflate, sha256 } from "#packing";
import { joinBytes, Malformed } from "./bytes.ts";

// The container, as docs/file-formats.md describes it.

export const FORMAT_VERSION = 2;
export const RECORDING_SUFFIX = ".kerbrec";
const SIGNATURE = "KERBREC\n";
export const OPENING_BYTES = SIGNATURE.length + 4;

export const ChunkKind = {
  header: 1,
  file: 2,
  keySamples: 3,
  samples: 4,
  log: 5,
  end: 6,
  result: 7,
  stream: 8,
} as const;

/** Every chunk starts with these four bytes, by which a reader finds its way back after damage. */
export const CHUNK_MARK = Uint8Array.of(0x89, 0x4b, 0x52, 0x43);
export const PREFIX_BYTES = 24;
const CHECKSUM_AT = 16;
/** Compressed or not. */
export const MAX_CHUNK_BYTES = 64 * 2 ** 20;

export interface Chunk {
  kind: number;
  /** The first tick of samples, the position of a file in the header's list, or the number of a stream. */
  index: number;
  payload: Uint8Array;
}

export interface ChunkPrefix {
  kind: number;
  index: number;
  /** Of the whole chunk as stored. */
  size: number;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function checksumOf(stored: Uint8Array): Uint8Array {
  const digest = sha256(stored.subarray(0, CHECKSUM_AT), stored.subarray(PREFIX_BYTES));
  return digest.subarray(0, PREFIX_BYTES - CHECKSUM_AT);
}

export function openingBytes(): Uint8Array {
  return joinBytes([new TextEncoder().encode(SIGNATURE), Uint8Array.of(FORMAT_VERSION, 0, 0, 0)]);
}

/** Undefined if the bytes do not open a recording. */
export function versionIn(opening: Uint8Array): number | undefined {
  const signed = new TextDecoder().decode(opening.subarray(0, SIGNATURE.length)) === SIGNATURE;
  return signed && opening.length >= OPENING_BYTES ? viewOf(opening).getUint32(SIGNATURE.length, true) : undefined;
}

/** The chunk as stored. A host that compresses on another thread passes the result in. */
export function storeChunk(chunk: Chunk, compressed: Uint8Array = deflate(chunk.payload)): Uint8Array {
  const stored = new Uint8Array(PREFIX_BYTES + compressed.length);
  const view = viewOf(stored);
  stored.set(CHUNK_MARK);
  view.setUint32(4, chunk.kind, true);
  view.setUint32(8, chunk.index, true);
  view.setUint32(12, compressed.length, true);
  stored.set(compressed, PREFIX_BYTES);
  stored.set(checksumOf(stored), CHECKSUM_AT);
  return stored;
}

export function hasMarkAt(bytes: Uint8Array, at: number): boolean {
  return CHUNK_MARK.every((byte, offset) => bytes[at + offset] === byte);
}

export function readPrefix(bytes: Uint8Array): ChunkPrefix | undefined {
  if (bytes.length < PREFIX_BYTES || !hasMarkAt(bytes, 0)) return undefined;
  const view = viewOf(bytes);
  const length = view.getUint32(12, true);
  if (length > MAX_CHUNK_BYTES) return undefined;
  return { kind: view.getUint32(4, true), index: view.getUint32(8, true), size: PREFIX_BYTES + length };
}

export function isIntact(stored: Uint8Array): boolean {
  return checksumOf(stored).every((byte, offset) => stored[CHECKSUM_AT + offset] === byte);
}

export function payloadOf(stored: Uint8Array): Uint8Array {
  try {
    return inflate(stored.subarray(PREFIX_BYTES), MAX_CHUNK_BYTES);
  } catch (error) {
    throw new Malformed(`a chunk cannot be unpacked: ${(error as Error).message}`);
  }
}

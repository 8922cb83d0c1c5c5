import {
  CHUNK_MARK,
  type ChunkPrefix,
  hasMarkAt,
  isIntact,
  OPENING_BYTES,
  PREFIX_BYTES,
  readPrefix,
} from "./chunks.ts";

/** A file that can be read at any place. */
export interface ByteSource {
  /** For messages. */
  name: string;
  size: number;
  /** Fewer bytes come only at the end. */
  read(offset: number, length: number): Promise<Uint8Array>;
}

export function bytesSource(bytes: Uint8Array, name = "recording"): ByteSource {
  return { name, size: bytes.length, read: async (offset, length) => bytes.subarray(offset, offset + length) };
}

const BLOCK_BYTES = 2 ** 20;
/** After this many false starts the rest of a file is given up. */
const MAX_BAD_CHUNKS = 100;

/** Reads in large blocks, since chunks are small and mostly read in order. */
export function buffered(source: ByteSource): ByteSource {
  let block: { start: number; bytes: Uint8Array } = { start: 0, bytes: new Uint8Array() };
  return {
    ...source,
    async read(offset, wanted) {
      const length = Math.max(0, Math.min(wanted, source.size - offset));
      if (offset < block.start || offset + length > block.start + block.bytes.length) {
        const bytes = await source.read(offset, Math.min(Math.max(length, BLOCK_BYTES), source.size - offset));
        block = { start: offset, bytes };
      }
      return block.bytes.subarray(offset - block.start, offset - block.start + length);
    },
  };
}

export interface FoundChunk extends ChunkPrefix {
  offset: number;
  /** Whether bytes before it had to be skipped. */
  followsDamage: boolean;
}

async function nextMark(source: ByteSource, from: number): Promise<number> {
  for (let start = from; start < source.size; start += BLOCK_BYTES) {
    const bytes = await source.read(start, BLOCK_BYTES + CHUNK_MARK.length);
    for (let at = bytes.indexOf(CHUNK_MARK[0]); at >= 0; at = bytes.indexOf(CHUNK_MARK[0], at + 1)) {
      if (hasMarkAt(bytes, at)) return start + at;
    }
  }
  return source.size;
}

/** Every chunk whose checksum holds, in order. */
export async function* scanChunks(source: ByteSource): AsyncGenerator<FoundChunk> {
  let followsDamage = false;
  for (let offset = OPENING_BYTES, bad = 0; offset < source.size && bad < MAX_BAD_CHUNKS; ) {
    const prefix = readPrefix(await source.read(offset, PREFIX_BYTES));
    if (prefix && offset + prefix.size <= source.size && isIntact(await source.read(offset, prefix.size))) {
      yield { kind: prefix.kind, index: prefix.index, size: prefix.size, offset, followsDamage };
      offset += prefix.size;
      followsDamage = false;
    } else {
      offset = await nextMark(source, offset + 1);
      followsDamage = true;
      bad++;
    }
  }
}

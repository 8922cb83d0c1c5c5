import { checkFileSize, type FileSource } from "./file-source.ts";
import { InputError, type Place } from "./input-error.ts";

/** SUMO's files shrink 5 to 50 times. Far more than that is a bomb, which need not be read to its end. */
const MAX_GZIP_RATIO = 250;
const RATIO_FREE_BYTES = 2 ** 24;
/** Enough for an XML declaration. */
const HEAD_BYTES = 256;
/** Parsed at a time, so that little is held however a source cuts its chunks. */
const PIECE_BYTES = 2 ** 16;

type Bytes = Uint8Array<ArrayBuffer>;
type Chunks = AsyncGenerator<Bytes, void>;

/** The stream's chunks, cut or joined so that the first holds the head of the file and none is large. */
async function* chunksOf(stream: ReadableStream<Uint8Array>): Chunks {
  const reader = stream.getReader();
  let head: number[] | undefined = [];
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      let chunk = read.value as Bytes;
      if (head) {
        head.push(...chunk.subarray(0, HEAD_BYTES));
        chunk = chunk.subarray(HEAD_BYTES);
        if (head.length < HEAD_BYTES) continue;
        yield Uint8Array.from(head);
        head = undefined;
      }
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield chunk.subarray(at, at + PIECE_BYTES);
    }
    if (head) yield Uint8Array.from(head);
  } finally {
    // A stream that has failed rejects once more here, with the error that is already on its way.
    await reader.cancel().catch(() => {});
  }
}

async function* gunzip(head: Bytes, rest: Chunks, place: Place): Chunks {
  let [packed, unpacked] = [0, 0];
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  // Piping would read far ahead, and `packed` would then flatter the ratio.
  const feed = async (): Promise<void> => {
    for (let chunk: Bytes | undefined = head; chunk; chunk = (await rest.next()).value ?? undefined) {
      packed += chunk.length;
      await writer.write(chunk);
    }
    await writer.close();
  };
  // A failure on this side reaches the reader below.
  feed()
    .catch((error) => writer.abort(error))
    .catch(() => {});
  try {
    for await (const chunk of chunksOf(readable)) {
      unpacked += chunk.length;
      if (unpacked > Math.max(RATIO_FREE_BYTES, packed * MAX_GZIP_RATIO)) {
        throw new InputError(`unpacks to over ${MAX_GZIP_RATIO} times its size, which is the limit`, place);
      }
      yield chunk;
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError("the gzip data is cut short or damaged", place);
  }
}

async function* plainBytes(stream: ReadableStream<Uint8Array>, place: Place): Chunks {
  const chunks = chunksOf(stream);
  try {
    const head = (await chunks.next()).value as Bytes;
    if (head[0] === 0x1f && head[1] === 0x8b) return yield* gunzip(head, chunks, place);
    yield head;
    yield* chunks;
  } finally {
    await chunks.return();
  }
}

/** XML's own rule: the byte order mark, else the declaration, else UTF-8. */
function decoderFor(head: Bytes, file: string): TextDecoder {
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)/.exec(String.fromCharCode(...head))?.[1];
  const marked = { 65534: "utf-16le", 65279: "utf-16be" }[(head[0] << 8) | head[1]];
  try {
    // A declaration that can be read as single bytes is not UTF-16, whatever it says.
    return new TextDecoder(marked ?? declared?.replace(/^utf-16.*/i, "utf-8"), { fatal: true });
  } catch {
    throw new InputError(`unknown encoding "${declared}"`, { file, line: 1 });
  }
}

function linesIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function decode(decoder: TextDecoder, bytes: Bytes, file: string, line: number): string {
  try {
    return decoder.decode(bytes, { stream: true });
  } catch {
    const [sound] = new TextDecoder(decoder.encoding)
      .decode(bytes)
      .replace(/^\uFFFD+/, "")
      .split("\uFFFD");
    const cause = `is not ${decoder.encoding.toUpperCase()} text. Save it as UTF-8, or declare its encoding`;
    throw new InputError(cause, { file, line: line + linesIn(sound) });
  }
}

/** An XML file's text, piece by piece: gunzipped if need be, decoded, and without its declaration. */
export async function* xmlText(files: FileSource, file: string): AsyncGenerator<string, void> {
  const stream = await files.open(file);
  if (!stream) throw new InputError("no such file", { file });
  let decoder: TextDecoder | undefined;
  let size = 0;
  const place = { file, line: 1 };
  for await (const bytes of plainBytes(stream, place)) {
    decoder ??= decoderFor(bytes, file);
    const text = decode(decoder, bytes, file, place.line);
    // Parsers refuse a declaration after a blank line, which editors and pasting leave behind.
    yield size === 0 ? text.replace(/<\?xml\s[^>]*\?>/, (found) => found.replace(/./g, " ")) : text;
    size += bytes.length;
    place.line += linesIn(text);
    checkFileSize(size, file);
  }
}

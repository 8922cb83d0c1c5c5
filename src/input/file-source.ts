import { InputError } from "./input-error.ts";

/** Where a scenario's files come from: a disk, a drop on the page, a bundle or a recording. Paths use `/`. */
export interface FileSource {
  /** The bytes as stored, or undefined if there is no such file. */
  open(path: string): Promise<ReadableStream<Uint8Array> | undefined>;
}

/** Files held in memory, by path. */
export type FileSet = Record<string, Uint8Array>;

export function memoryFiles(files: FileSet): FileSource {
  return {
    open: async (path) => (Object.hasOwn(files, path) ? new Blob([files[path] as BlobPart]).stream() : undefined),
  };
}

export async function readBytes(source: FileSource, path: string): Promise<Uint8Array> {
  const stream = await source.open(path);
  if (!stream) throw new InputError("no such file", { file: path });
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

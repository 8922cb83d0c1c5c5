import { open, stat } from "node:fs/promises";
import { InputError, messageOf } from "../../../../base/files/input-error.ts";
import { Recording } from "../../../../links/recording/reader.ts";

/** Opens a recording on disk. No file stays open between reads, so there is nothing to close. */
export async function openRecording(path: string): Promise<Recording> {
  const refuse = (error: NodeJS.ErrnoException): never => {
    throw new InputError(error.code === "ENOENT" ? "no such file" : messageOf(error), { file: path });
  };
  const found = await stat(path).catch(refuse);
  if (!found.isFile()) throw new InputError("is a folder or a device, not a recording", { file: path });
  return Recording.open({
    name: path,
    size: found.size,
    async read(position, length) {
      const file = await open(path).catch(refuse);
      const { buffer, bytesRead } = await file
        .read(new Uint8Array(length), 0, length, position)
        .catch(refuse)
        .finally(() => file.close());
      return buffer.subarray(0, bytesRead);
    },
  });
}

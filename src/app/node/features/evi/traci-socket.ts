import type { Socket } from "node:net";
import { decodeMessage, encodeMessage, type Traci, TraciError } from "../../../../links/evi/traci/wire.ts";

const LENGTH_BYTES = 4;
const MAX_MESSAGE_BYTES = 256 << 20;

async function* messagesOf(socket: Socket): AsyncGenerator<Uint8Array> {
  let chunks: Buffer[] = [];
  let [size, wanted] = [0, LENGTH_BYTES];
  for await (const chunk of socket) {
    chunks.push(chunk);
    size += chunk.length;
    if (size < wanted) continue;
    const bytes = Buffer.concat(chunks);
    wanted = bytes.readUInt32BE();
    if (wanted < size || wanted > MAX_MESSAGE_BYTES) throw new TraciError("the answer is not TraCI");
    chunks = [bytes];
    if (size < wanted) continue;
    [chunks, size, wanted] = [[], 0, LENGTH_BYTES];
    yield bytes.subarray(LENGTH_BYTES);
  }
}

/** TraCI over a connected socket, for one caller that waits for each answer. */
export function traciOver(socket: Socket): Traci {
  const messages = messagesOf(socket.setNoDelay(true));
  // The reader meets every error again.
  socket.on("error", () => {});
  return async (commands) => {
    socket.write(encodeMessage(commands));
    const { value, done } = await messages.next();
    if (done) throw new TraciError("SUMO closed the connection");
    return decodeMessage(value, commands);
  };
}

import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { InputError, messageOf } from "../../../input/input-error.ts";

export const MAX_LINE_CHARACTERS = 256 * 1024;
const MAX_CLIENTS = 64;
/** Milliseconds that a client has, at a finish, to take its last replies. */
const PARTING_MS = 500;
/** Any web page can make a browser send this to a loopback port, with lines of the page's choice in its body. */
const HTTP_REQUEST = /^[A-Z-]+ \S+ HTTP\/\d/;

export interface LineServer {
  readonly port: number;
  readonly clients: ReadonlySet<Socket>;
  close(): Promise<void>;
}

/** Hands on each line that is not blank. Drops a peer that speaks HTTP or whose line never ends. */
export function readLines(socket: Socket, receive: (line: string) => void): void {
  let rest = "";
  socket.setEncoding("utf8").on("data", (text: string) => {
    const lines = text.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    if (rest.length > MAX_LINE_CHARACTERS) socket.destroy();
    for (const line of lines) {
      if (line.length > MAX_LINE_CHARACTERS || HTTP_REQUEST.test(line)) socket.destroy();
      if (socket.destroyed) return;
      if (line.trim() !== "") receive(line);
    }
  });
}

/** Listens on the first of `ports` that is free. `what` names the server in the message if none is. */
export async function listenForLines(
  what: string,
  address: string,
  ports: Iterable<number>,
  connected: (socket: Socket) => void,
): Promise<LineServer> {
  const clients = new Set<Socket>();
  // Half open, so that `echo REQUEST | nc` gets its reply.
  const server = createServer(
    { noDelay: true, allowHalfOpen: true, keepAlive: true, keepAliveInitialDelay: 5000 },
    (socket) => {
      clients.add(socket);
      socket.on("error", () => socket.destroy()).on("close", () => clients.delete(socket));
      connected(socket);
    },
  );
  server.maxConnections = MAX_CLIENTS;
  const close = async (): Promise<void> => {
    const closed = once(server.close(), "close");
    for (const client of clients) client.destroySoon();
    const timer = setTimeout(() => {
      for (const client of clients) client.destroy();
    }, PARTING_MS);
    await closed;
    clearTimeout(timer);
  };
  let failure = "";
  for (const port of ports) {
    try {
      await once(server.listen(port, address), "listening");
      return { port: (server.address() as AddressInfo).port, clients, close };
    } catch (error) {
      failure = `port ${port}: ${messageOf(error)}`;
    }
  }
  throw new InputError(`cannot listen for ${what} on ${address}, ${failure}`);
}

export function portRange(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, step) => first + step);
}

import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { InputError, messageOf } from "../../../../base/files/input-error.ts";

const MAX_LINE_CHARACTERS = 256 * 1024;
/** Bytes or characters. */
const READ_PER_MS = 2048;
const MAX_CLIENTS = 256;
/** Milliseconds that a client has, at a finish, to take its last replies. */
const PARTING_MS = 500;
/** Any web page can make a browser send this to a loopback port, with lines of the page's choice in its body. */
const HTTP_REQUEST = /^[A-Z-]+ \S+ HTTP\/\d/;

export interface LineServer {
  readonly port: number;
  readonly clients: ReadonlySet<Socket>;
  close(): Promise<void>;
}

/**
 * Hands on the lines that are not blank, as many as came together. Drops a peer that speaks HTTP or whose line never
 * ends. Returns a way to stop reading for a while, and to go on.
 */
export function readLines(socket: Socket, receive: (lines: string[]) => void): (isHeld: boolean) => void {
  const hold = readPaced(socket);
  let rest = "";
  socket.setEncoding("utf8").on("data", (text: string) => {
    const lines = text.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    const isTooLong = (line: string): boolean => line.length > MAX_LINE_CHARACTERS;
    if (isTooLong(rest) || lines.some((line) => isTooLong(line) || HTTP_REQUEST.test(line))) socket.destroy();
    else receive(lines.filter((line) => line.trim() !== ""));
  });
  return hold;
}

/** Rests after each large read, so that a flood leaves the ticks their time. Returns a way to hold reading back too. */
export function readPaced(socket: Socket): (isHeld: boolean) => void {
  let [isResting, isHeld] = [false, false];
  const steer = (): void => void (isResting || isHeld ? socket.pause() : socket.resume());
  socket.on("data", ({ length }: Buffer | string) => {
    if (length < READ_PER_MS) return;
    isResting = true;
    steer();
    setTimeout(() => {
      isResting = false;
      steer();
    }, length / READ_PER_MS);
  });
  return (holds) => {
    isHeld = holds;
    steer();
  };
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

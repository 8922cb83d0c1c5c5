import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { InputError, messageOf } from "../../../base/files/input-error.ts";

/** A steady port keeps the settings that a browser remembers for it. */
const USUAL_PORT = 7420;
const MAX_MESSAGE_BYTES = 64 * 1024;
const MAX_SOCKETS = 32;

export const PAGE_HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Cache-Control": "no-store",
  "Referrer-Policy": "same-origin",
  "X-Frame-Options": "SAMEORIGIN",
  "X-Content-Type-Options": "nosniff",
};

export interface WebSite {
  /** Without one: the usual port or, if that is taken, any. */
  port?: number;
  listen: string;
  /** Keeps the token, where one is needed, so that open pages find the next run of the command too. */
  tokenFile?: string;
  /** HTML by path, or a script if that ends in ".js". Nothing else is served, so no request ever names a file. */
  pages: Record<string, string>;
  sockets: Record<string, (socket: WebSocket) => void>;
}

export interface WebServer {
  /** The address of a page, with the token if one is needed. */
  urlOf(path: string): string;
  /** Settles when the network has taken the first page. */
  pageSent: Promise<unknown>;
  close(): Promise<void>;
}

function headersOf(path: string): typeof PAGE_HEADERS {
  return path.endsWith(".js") ? { ...PAGE_HEADERS, "Content-Type": "text/javascript; charset=utf-8" } : PAGE_HEADERS;
}

function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

async function tokenIn(file: string | undefined): Promise<string> {
  const kept = file && (await readFile(file, "utf8").catch(() => "")).trim();
  if (kept && /^[\w-]{24}$/.test(kept)) return kept;
  const token = randomBytes(18).toString("base64url");
  if (file) await writeFile(file, `${token}\n`, { mode: 0o600, flush: true });
  return token;
}

/** The path that a request may have, or the status that refuses it. */
function admit(request: IncomingMessage, token: string | undefined): string | number {
  const { host = "", origin } = request.headers;
  const address = `http://${host}${request.url}`;
  if (!request.url?.startsWith("/") || !URL.canParse(address)) return 400;
  const url = new URL(address);
  if (origin !== undefined && origin !== url.origin) return 403;
  // A foreign Host is how a web page reaches a loopback server through a DNS name of its own.
  if (token === undefined) return isLoopback(url.hostname) ? url.pathname : 403;
  const given = Buffer.from(url.searchParams.get("token") ?? "");
  return given.length === token.length && timingSafeEqual(given, Buffer.from(token)) ? url.pathname : 403;
}

/** Resolves to the origin at which this machine reaches the server. */
export async function listenOn(server: Server, port: number | undefined, address: string): Promise<string> {
  try {
    await once(server.listen(port ?? USUAL_PORT, address), "listening");
    const isAny = address === "0.0.0.0" || address === "::";
    const host = isAny ? "127.0.0.1" : address.includes(":") ? `[${address}]` : address;
    return `http://${host}:${(server.address() as AddressInfo).port}`;
  } catch (error) {
    if (port === undefined) return listenOn(server, 0, address);
    throw new InputError(`cannot serve the game on ${address}, port ${port}: ${messageOf(error)}`);
  }
}

export async function serveWeb({ port, listen, tokenFile, pages, sockets }: WebSite): Promise<WebServer> {
  const token = isLoopback(listen) ? undefined : await tokenIn(tokenFile);
  const webSockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  let onPageSent = (): void => {};
  const pageSent = new Promise<void>((resolve) => {
    onPageSent = resolve;
  });
  const server = createServer((request, response) => {
    const path = admit(request, token);
    const reads = request.method === "GET" || request.method === "HEAD";
    const status = typeof path === "number" ? path : !Object.hasOwn(pages, path) ? 404 : reads ? 200 : 405;
    if (status === 200) response.writeHead(status, headersOf(`${path}`)).end(pages[path], onPageSent);
    else response.writeHead(status, { "Content-Type": "text/plain" }).end(`${STATUS_CODES[status]}\n`);
  });
  server.on("upgrade", (request, socket, head) => {
    const path = admit(request, token);
    if (typeof path === "number" || !Object.hasOwn(sockets, path) || webSockets.clients.size >= MAX_SOCKETS) {
      socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n", () => socket.destroy());
      return;
    }
    webSockets.handleUpgrade(request, socket, head, (client) => {
      client.on("error", () => client.terminate());
      sockets[path](client);
    });
  });
  const origin = await listenOn(server, port, listen);
  return {
    urlOf: (path) => `${origin}${path}${token ? `?token=${token}` : ""}`,
    pageSent,
    async close() {
      const closed = once(server.close(), "close");
      for (const client of webSockets.clients) client.terminate();
      server.closeAllConnections();
      await closed;
    },
  };
}

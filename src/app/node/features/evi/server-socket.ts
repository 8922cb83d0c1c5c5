import { lookup } from "node:dns/promises";
import { InputError, messageOf } from "../../../../base/files/input-error.ts";
import { EviHub, type HubOptions } from "../../../../links/evi/server/hub.ts";
import type { Snapshot, Traffic } from "../../../../links/evi/server/traffic.ts";
import { nodeClock } from "../../process/node-clock.ts";
import { tcpEndpoint } from "./client-socket.ts";

/** A larger frame ends its sender's connection. */
const MAX_REQUEST_BYTES = 64 << 10;
/** Messages that ZeroMQ holds for each client in each direction. Further replies to one that never reads are dropped. */
const QUEUED_MESSAGES = 16;

export interface ServerSocket {
  port: number;
  /** Resolves with the error, should the traffic or the socket fail. */
  failure: Promise<unknown>;
  close(): void;
}

/** Serves a traffic's steps, from `first` on, over a ZeroMQ ROUTER. Port 0 takes any. */
export async function serveTraffic(
  traffic: Traffic,
  first: Snapshot,
  options: HubOptions & { listen: string; port: number },
): Promise<ServerSocket> {
  const { Router } = await import("zeromq");
  const { address, family } = await lookup(options.listen);
  const router = new Router({
    ipv6: family === 6,
    linger: 0,
    sendTimeout: 0,
    maxMessageSize: MAX_REQUEST_BYTES,
    sendHighWaterMark: QUEUED_MESSAGES,
    receiveHighWaterMark: QUEUED_MESSAGES,
  });
  await router.bind(tcpEndpoint(address, options.port || "*")).catch((error) => {
    router.close();
    throw new InputError(`cannot listen on ${options.listen}:${options.port}: ${messageOf(error)}`);
  });

  let fail = (_error: unknown): void => {};
  const failure = new Promise((resolve) => {
    fail = resolve;
  });
  // ZeroMQ takes one send at a time.
  let sending = Promise.resolve();
  const send = (client: string, frames: Uint8Array[]): void => {
    sending = sending.then(() => router.send([Buffer.from(client, "hex"), ...frames])).catch(() => {});
  };
  const hub = new EviHub(traffic, first, options, { ...nodeClock, send, fail });
  const receive = async (): Promise<void> => {
    for await (const [client, ...frames] of router) hub.receive(client.toString("hex"), frames);
  };
  receive().catch(fail);
  const close = (): void => {
    hub.close();
    router.close();
  };
  return { port: Number(router.lastEndpoint?.split(":").at(-1)), failure, close };
}

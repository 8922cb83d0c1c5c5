import { once } from "node:events";
import { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Dealer } from "zeromq";
import type { EviClient } from "../../../../links/evi/client.ts";

const RETRY_MS = 200;
/** The first look at the port after a break. Seen closed, it shows a restart without a scout, however quick that is. */
const FIRST_RETRY_MS = 2;
const CONNECT_MS = 3000;
/** How long a finish waits for the last reply, and then for the unregister to leave. */
const LAST_REPLY_MS = 1500;
const LINGER_MS = 500;
const MAX_FRAME_BYTES = 16 << 20;

export function tcpEndpoint(address: string, port: number | "*"): string {
  return `tcp://${address.includes(":") ? `[${address}]` : address}:${port}`;
}

/**
 * Carries a client's queues over ZeroMQ. Each connection has its own socket, which never reconnects by itself: a request
 * meant for one server must not reach its successor.
 */
export class ClientSocket {
  private dealer?: Dealer;
  private onReply = (): void => {};
  private readonly closing = new AbortController();
  private readonly running: Promise<void>;

  constructor(
    private readonly DealerClass: typeof Dealer,
    private readonly client: EviClient,
    private readonly server: { address: string; port: number },
  ) {
    this.running = this.keepConnected();
  }

  /** Sends what the last tick queued. */
  flush(): void {
    // A send fails only on a connection that has broken, which its own event reports.
    for (const frame of this.client.outbox.splice(0)) this.dealer?.send(frame).catch(() => {});
    if (!this.client.wantsNewConnection) return;
    this.client.hungUp();
    this.dealer?.close();
  }

  /** Unregisters if that is safe. It takes a bounded time, whatever the server does. */
  async close(): Promise<void> {
    if (this.client.isWaiting) {
      await new Promise<void>((resolve) => {
        this.onReply = resolve;
        sleep(LAST_REPLY_MS, undefined, { signal: this.closing.signal }).then(resolve, resolve);
      });
    }
    this.client.leave();
    for (const frame of this.client.outbox.splice(0)) {
      if (this.dealer?.closed !== false) break;
      this.dealer.linger = LINGER_MS;
      await this.dealer.send(frame).catch(() => {});
    }
    this.closing.abort();
    this.dealer?.close();
    await this.running;
  }

  private async keepConnected(): Promise<void> {
    const { signal } = this.closing;
    let retryMs = RETRY_MS;
    while (!signal.aborted) {
      const address = await this.knock();
      const wasAnswered = address && !signal.aborted && (await this.converse(address));
      retryMs = wasAnswered ? FIRST_RETRY_MS : Math.min(2 * retryMs, RETRY_MS);
      await sleep(retryMs, undefined, { signal }).catch(() => {});
    }
  }

  /** ZeroMQ does not say why it cannot connect, so a plain socket finds out first. Returns the address that answered. */
  private async knock(): Promise<string | undefined> {
    const socket: Socket = new Socket().setTimeout(CONNECT_MS, () => socket.destroy(new Error("timeout")));
    try {
      socket.connect(this.server.port, this.server.address.trim());
      await once(socket, "connect", { signal: this.closing.signal });
      return socket.remoteAddress;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "ECONNREFUSED") this.client.disconnected("nothing listens there", true);
      else this.client.disconnected(code === "ENOTFOUND" ? "no such host" : "it cannot be reached");
      return undefined;
    } finally {
      socket.destroy();
    }
  }

  /** Lasts as long as one connection. Returns whether any reply came on it. */
  private async converse(address: string): Promise<boolean> {
    const dealer = new this.DealerClass({
      ipv6: address.includes(":"),
      linger: 0,
      sendTimeout: 0,
      reconnectInterval: -1,
      maxMessageSize: MAX_FRAME_BYTES,
      tcpKeepalive: 1,
      tcpKeepaliveIdle: 2,
      tcpKeepaliveInterval: 2,
      tcpKeepaliveCount: 5,
    });
    const end = (trouble: string): void => {
      if (dealer.closed) return;
      this.client.disconnected(trouble);
      dealer.close();
    };
    const handshake = setTimeout(end, CONNECT_MS, "it does not answer as ZeroMQ");
    dealer.events.on("handshake", () => {
      clearTimeout(handshake);
      if (!dealer.closed) this.client.connected();
    });
    dealer.events.on("disconnect", () => end("the connection broke"));
    // The port has closed since the knock.
    dealer.events.on("close", () => end("the connection broke"));
    this.dealer = dealer;
    let wasAnswered = false;
    try {
      dealer.connect(tcpEndpoint(address, this.server.port));
      for await (const frames of dealer) {
        wasAnswered = true;
        this.client.receive(frames);
        this.onReply();
      }
    } catch {
      end("the connection broke");
    }
    clearTimeout(handshake);
    this.onReply();
    return wasAnswered;
  }
}

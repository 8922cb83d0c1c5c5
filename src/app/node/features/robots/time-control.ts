import type { Socket } from "node:net";
import type { Ride } from "../../../ride/ride.ts";
import { listenForLines, readPaced } from "./line-server.ts";

/** The pace of a ride that programs control: scaled real time or, while a controller is connected, lock step. */
export class TimeControl {
  private scale = 1;
  private ticks = 0;
  private firstTickMs = 0;
  /** The ticks that each controller has allowed and that have not run yet. */
  private readonly allowed = new Map<Socket, number>();

  constructor(private readonly ride: Ride) {
    ride.holdWhile(() => this.isSynchronised && Math.min(...this.allowed.values()) < 1);
    ride.afterTick(() => {
      if (this.ticks++ === 0) this.firstTickMs = performance.now();
      for (const [controller, ticks] of this.allowed) this.allowed.set(controller, ticks - 1);
    });
  }

  get isSynchronised(): boolean {
    return this.allowed.size > 0;
  }

  setScale(factor: number): void {
    this.scale = factor;
    this.ride.timeScale = this.isSynchronised ? Number.POSITIVE_INFINITY : factor;
    this.ride.wake();
  }

  elapsed(): { ticks: number; realSeconds: number } {
    return { ticks: this.ticks, realSeconds: this.ticks === 0 ? 0 : (performance.now() - this.firstTickMs) / 1000 };
  }

  async listen(address: string, port: number): Promise<number> {
    const server = await listenForLines("time synchronisation", address, [port], (socket) => {
      this.allowed.set(socket, 0);
      this.setScale(this.scale);
      readPaced(socket);
      socket.on("data", (bytes: Buffer) => {
        // TCP may join messages. Those that end in a line end can still be counted.
        const messages = Math.max(1, bytes.filter((byte) => byte === 10).length);
        this.allowed.set(socket, (this.allowed.get(socket) ?? 0) + messages);
        this.ride.wake();
      });
      socket.on("end", () => socket.destroy());
      socket.on("close", () => {
        this.allowed.delete(socket);
        this.setScale(this.scale);
      });
    });
    this.ride.onFinish(server.close);
    return server.port;
  }
}

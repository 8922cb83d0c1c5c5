import type { Socket } from "node:net";
import { ServiceCall } from "../../../../sim/robots/devices/service.ts";
import { parseRequest, replyLine } from "../../../../sim/robots/request-line.ts";
import { readLines } from "./line-server.ts";

/** A client's further lines wait, unread, while this many of its calls have not had their turn. */
const MAX_WAITING_CALLS = 20;

export interface CallTaker {
  /** How many calls of this caller have not had their turn yet. */
  waiting(caller: object): number;
  take(call: ServiceCall): void;
  answered(call: ServiceCall): void;
}

/**
 * One connection to the services. It is read only as fast as its calls are answered and its replies are taken, so a
 * client that floods or never reads holds up nobody but itself.
 */
export class ServiceClient {
  private lines: string[] = [];
  private readonly hold: (isHeld: boolean) => void;
  private readonly open = new Map<ServiceCall, string>();
  private hasEnded = false;

  constructor(
    private readonly socket: Socket,
    private readonly taker: CallTaker,
  ) {
    this.hold = readLines(socket, (lines) => {
      this.lines = this.lines.concat(lines);
      this.pump();
    });
    socket.on("drain", () => this.pump());
    socket.on("end", () => {
      this.hasEnded = true;
      this.pump();
    });
  }

  /** Takes up as many of its lines as it may now. */
  pump(): void {
    const { socket, lines, taker } = this;
    if (socket.destroyed) return;
    let room = MAX_WAITING_CALLS - taker.waiting(this);
    while (lines.length > 0 && room-- > 0 && !socket.writableNeedDrain) this.handle(lines.shift() as string);
    this.hold(lines.length > 0);
    if (lines.length === 0 && this.hasEnded && this.open.size === 0) socket.end();
  }

  private handle(line: string): void {
    const request = parseRequest(line);
    if (request.kind === "malformed") {
      this.socket.write(replyLine(request.id, { status: "FAILED", value: request.cause }));
    } else if (request.kind === "cancel") {
      for (const [call, id] of this.open) if (id === request.id) call.settle("PREEMPTED", "cancelled");
    } else {
      const call = new ServiceCall(request.component, request.service, request.args, this, () => {
        this.open.delete(call);
        if (this.socket.writable) this.socket.write(replyLine(request.id, call));
        this.taker.answered(call);
      });
      this.open.set(call, request.id);
      this.taker.take(call);
    }
  }
}

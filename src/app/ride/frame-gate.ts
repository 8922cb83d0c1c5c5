import type { HostMessage, ViewConnection } from "../../model/frames/messages.ts";

/** What a view answers to each frame. As a WebSocket's protocol, it promises those answers. */
export const RECEIPT = "frame-taken";

/** Far more than a view shows at once. */
const MOST_HELD_EVENTS = 4096;
/** Messages that keep coming while a ride runs, beside frames and events. Each outdates the last of its type. */
const STREAMS = new Set<HostMessage["type"]>(["camera", "debug", "profile", "statuses"]);

/**
 * Lets one frame at a time travel to a view, and keeps only the newest meanwhile. A browser that draws slowly takes as
 * little as one message between two pictures, and queues the rest where no sender can see them.
 */
export class FrameGate implements ViewConnection {
  private framesOnTheirWay = 0;
  private heldFrame: ArrayBuffer | undefined;
  private readonly held = new Map<HostMessage["type"], HostMessage>();

  constructor(private readonly deliver: ViewConnection["send"]) {}

  send(message: HostMessage | ArrayBuffer): void {
    if (message instanceof ArrayBuffer) {
      this.heldFrame = message;
      if (this.framesOnTheirWay === 0) this.release();
    } else if (this.heldFrame && message.type === "events") {
      const earlier = this.held.get("events");
      const events = earlier?.type === "events" ? [...earlier.events, ...message.events] : message.events;
      this.held.set("events", { ...message, events: events.slice(-MOST_HELD_EVENTS) });
    } else if (this.heldFrame && STREAMS.has(message.type)) {
      this.held.set(message.type, message);
    } else {
      // A pause, an end or a new scene comes after the frames before it.
      this.release();
      this.deliver(message);
    }
  }

  /** The view has taken a frame. Returns whether it had been sent one. */
  receipt(): boolean {
    if (this.framesOnTheirWay === 0) return false;
    if (--this.framesOnTheirWay === 0) this.release();
    return true;
  }

  private release(): void {
    const { heldFrame } = this;
    if (!heldFrame) return;
    this.heldFrame = undefined;
    this.framesOnTheirWay++;
    this.deliver(heldFrame);
    for (const message of this.held.values()) this.deliver(message);
    this.held.clear();
  }
}

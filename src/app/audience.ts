import type { HostMessage, ViewConnection, ViewMessage } from "../frames/messages.ts";

export type Hello = Extract<HostMessage, { type: "hello" }>;

/** A host's handle on one view. */
export interface Seat {
  receive(message: ViewMessage): void;
  leave(): void;
}

/** Messages that describe the present scene, and so go with it. */
const SCENE_STATE = new Set<HostMessage["type"]>(["paused", "statuses", "timeline", "ended"]);

/** The views of one host. One that joins late, such as a reopened tab, is first told how things stand. */
export class Audience {
  private readonly views = new Set<ViewConnection>();
  private readonly listeners = new Set<(message: ViewMessage) => void>();
  private phase: HostMessage = { type: "idle" };
  private readonly sceneState = new Map<string, HostMessage | ArrayBuffer>();
  private prompt: HostMessage | undefined;

  constructor(private readonly hello: Hello) {}

  get size(): number {
    return this.views.size;
  }

  join(view: ViewConnection): Seat {
    this.views.add(view);
    for (const message of [this.hello, this.phase, ...this.sceneState.values(), this.prompt]) {
      if (message) view.send(message);
    }
    let steers = false;
    return {
      receive: (message) => {
        steers ||= message.type === "controls";
        this.dispatch(message);
      },
      leave: () => {
        this.views.delete(view);
        // Keys held in a tab that closes are never released.
        if (steers) this.dispatch({ type: "controls", power: 0, brake: 0, steer: 0 });
      },
    };
  }

  /** Returns a way to stop listening. */
  listen(listener: (message: ViewMessage) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  send(message: HostMessage | ArrayBuffer): void {
    this.remember(message);
    for (const view of this.views) view.send(message);
  }

  private dispatch(message: ViewMessage): void {
    for (const listener of [...this.listeners]) listener(message);
  }

  private remember(message: HostMessage | ArrayBuffer): void {
    if (message instanceof ArrayBuffer) this.sceneState.set("frame", message);
    else if (SCENE_STATE.has(message.type)) this.sceneState.set(message.type, message);
    else if (message.type === "prompt") this.prompt = message;
    else if (message.type === "error" && !message.keepsScene) this.enter({ type: "idle" });
    else if (message.type === "idle" || message.type === "loading" || message.type === "scene") this.enter(message);
  }

  private enter(phase: HostMessage): void {
    this.phase = phase;
    this.sceneState.clear();
  }
}

import type { HostMessage, ViewConnection, ViewMessage } from "../../model/frames/messages.ts";

type Listener = (message: ViewMessage, view: ViewConnection) => void;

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
  private readonly listeners = new Set<Listener>();
  private readonly riderLeftListeners = new Set<() => void>();
  /** The views in which someone has pedalled, braked or steered. */
  private readonly steering = new Set<ViewConnection>();
  private phase: HostMessage = { type: "idle" };
  private readonly sceneState = new Map<string, HostMessage | ArrayBuffer>();
  private prompt: HostMessage | undefined;

  constructor(private readonly hello: Hello) {}

  get size(): number {
    return this.views.size;
  }

  /** A view only looks on if another is steered from and it is not. On a real bicycle, any may be the rider's. */
  mayBeRiders(view: ViewConnection): boolean {
    return this.views.has(view) && (this.steering.size === 0 || this.steering.has(view));
  }

  join(view: ViewConnection): Seat {
    this.views.add(view);
    for (const message of [this.hello, this.phase, ...this.sceneState.values(), this.prompt]) {
      if (message) view.send(message);
    }
    return {
      receive: (message) => {
        if (message.type === "controls" && (message.power || message.brake || message.steer)) this.steering.add(view);
        this.dispatch(message, view);
      },
      leave: () => {
        const wasRiders = this.mayBeRiders(view);
        this.views.delete(view);
        // Keys held in a tab that closes are never released.
        if (this.steering.delete(view)) this.dispatch({ type: "controls", power: 0, brake: 0, steer: 0 }, view);
        if (wasRiders) for (const listener of [...this.riderLeftListeners]) listener();
      },
    };
  }

  /** Returns a way to stop listening. */
  listen(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Calls back when a view leaves that may have been the rider's. Returns a way to stop that. */
  onRiderLeft(listener: () => void): () => void {
    this.riderLeftListeners.add(listener);
    return () => this.riderLeftListeners.delete(listener);
  }

  send(message: HostMessage | ArrayBuffer): void {
    this.remember(message);
    for (const view of this.views) view.send(message);
  }

  private dispatch(message: ViewMessage, view: ViewConnection): void {
    for (const listener of [...this.listeners]) listener(message, view);
  }

  private remember(message: HostMessage | ArrayBuffer): void {
    if (message instanceof ArrayBuffer) this.sceneState.set("frame", message);
    else if (SCENE_STATE.has(message.type)) this.sceneState.set(message.type, message);
    else if (message.type === "prompt") this.prompt = message;
    else if (message.type === "error" && !message.keepsScene) this.enter(message);
    else if (message.type === "idle" || message.type === "loading" || message.type === "scene") this.enter(message);
  }

  private enter(phase: HostMessage): void {
    this.phase = phase;
    this.sceneState.clear();
  }
}

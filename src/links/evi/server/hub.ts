import type { Bounds } from "../../../base/geometry/polyline.ts";
import { clamp } from "../../../base/geometry/scalar.ts";
import { decodeEnvelope, encodeEnvelope } from "../codec.ts";
import type { Draft, Envelope } from "../messages.ts";
import { ClientView, nearestFellows } from "./client-view.ts";
import { EXPIRY_MS, MAX_RIDERS_PER_CLIENT, Riders } from "./riders.ts";
import type { Snapshot, Traffic } from "./traffic.ts";

export const MAX_CLIENTS = 32;
export const MAX_WAITING_REQUESTS = 8;
const MAX_COMMANDS = 2 * MAX_RIDERS_PER_CLIENT;
/** How many steps time may run ahead of the wall clock's schedule, or fall behind it, before that is forgotten. */
const SCHEDULE_SLACK = { ahead: 3, behind: 1 };

export interface HubOptions {
  egoNames: readonly string[];
  bounds: Bounds;
  /** Seconds of simulation time in a step. */
  stepLength: number;
  maxFellows: number;
}

/** The sockets and the clock of a hub. */
export interface HubHost {
  send(client: string, frames: Uint8Array[]): void;
  nowMs(): number;
  later(callback: () => void, ms: number): () => void;
  /** The traffic cannot go on. */
  fail(error: unknown): void;
}

type Request = NonNullable<Envelope["vehicle"]>;

interface Client {
  view: ClientView;
  waiting: Request[];
  /** The last snapshot that it was sent. */
  seen?: Snapshot;
  /** Long ago once it has said goodbye. */
  heardMs: number;
}

/**
 * The server's half of the protocol. Each client is shown a step at most once. The next step is shown when somebody asks
 * for it and either every client has seen this one, which is lock step for a lone client, or it is due in real time.
 */
export class EviHub {
  private readonly clients = new Map<string, Client>();
  private readonly riders: Riders;
  /** The step after `current`, started as soon as `current` is first shown. */
  private next?: Promise<Snapshot>;
  private isStepping = false;
  private isClosed = false;
  private dueMs = Number.NEGATIVE_INFINITY;
  private nextFrameId = 0;
  private cancelTimer = (): void => {};

  constructor(
    private readonly traffic: Traffic,
    private current: Snapshot,
    private readonly options: HubOptions,
    private readonly host: HubHost,
  ) {
    this.riders = new Riders(options.egoNames, options.bounds);
  }

  /** Takes the frames of one message. What is no vehicle message, or is beyond a limit, gets no reply. */
  receive(name: string, frames: readonly Uint8Array[]): void {
    for (const frame of frames.slice(0, MAX_WAITING_REQUESTS)) {
      if ((this.clients.get(name)?.waiting.length ?? 0) >= MAX_WAITING_REQUESTS) return;
      const request = decodeEnvelope(frame)?.vehicle;
      const client = request && request.commands.length <= MAX_COMMANDS ? this.admit(name) : undefined;
      if (!request || !client) continue;
      client.heardMs = this.host.nowMs();
      client.waiting.push(request);
      this.serve();
    }
  }

  close(): void {
    this.isClosed = true;
    this.cancelTimer();
  }

  private isPresent(client: Client): boolean {
    return client.waiting.length > 0 || this.host.nowMs() - client.heardMs < EXPIRY_MS;
  }

  /** An absent client is remembered while there is room, since it may only have paused. */
  private admit(name: string): Client | undefined {
    const known = this.clients.get(name);
    if (known) return known;
    if (this.clients.size >= MAX_CLIENTS) {
      const [[oldestName, oldest]] = [...this.clients].sort(([, a], [, b]) => a.heardMs - b.heardMs);
      if (this.isPresent(oldest)) return undefined;
      this.clients.delete(oldestName);
    }
    const client = { view: new ClientView(), waiting: [], heardMs: 0 };
    this.clients.set(name, client);
    return client;
  }

  private serve(): void {
    if (this.isClosed) return;
    this.cancelTimer();
    for (const [name, client] of this.clients) {
      const request = client.seen === this.current ? undefined : client.waiting.shift();
      if (request) this.answer(name, client, request);
    }
    const present = [...this.clients.values()].filter((client) => this.isPresent(client));
    if (this.isStepping || present.every(({ waiting }) => waiting.length === 0)) return;
    const untilDueMs = this.dueMs - this.host.nowMs();
    if (untilDueMs <= 0 || present.every(({ seen }) => seen === this.current)) void this.advance();
    else this.cancelTimer = this.host.later(() => this.serve(), untilDueMs);
  }

  private async advance(): Promise<void> {
    const stepMs = this.options.stepLength * 1000;
    const nowMs = this.host.nowMs();
    this.dueMs = clamp(
      this.dueMs + stepMs,
      nowMs - SCHEDULE_SLACK.behind * stepMs,
      nowMs + SCHEDULE_SLACK.ahead * stepMs,
    );
    this.isStepping = true;
    try {
      this.current = await this.startStep();
      this.next = undefined;
      this.isStepping = false;
      this.serve();
    } catch (error) {
      if (!this.isClosed) this.host.fail(error);
    }
  }

  private startStep(): Promise<Snapshot> {
    this.next ??= this.traffic.step(this.riders.placed());
    return this.next;
  }

  private answer(name: string, client: Client, { time, commands }: Request): void {
    const nowMs = this.host.nowMs();
    for (const command of commands) this.riders.apply(name, command, nowMs);
    this.riders.expire(nowMs);
    const own = this.riders.placed((owner) => owner === name);
    if (own.length === 0 && commands.some(({ unregister }) => unregister)) client.heardMs = nowMs - EXPIRY_MS;
    for (const { identity } of own) client.view.reserve(identity.id);
    const { fellows, junctions, warnings } = this.current;
    const visible = [
      ...this.riders.placed((owner) => owner !== name),
      ...nearestFellows(fellows, own, this.options.maxFellows),
    ];
    const envelopes: Draft<Envelope>[] = [
      { vehicle: { time, commands: client.view.show(visible) } },
      { lights: { time, junctions } },
    ];
    if (warnings.length > 0) {
      envelopes.push({ visual: { time, commands: warnings.map((warning, entityId) => ({ entityId, warning })) } });
    }
    client.seen = this.current;
    const frames = envelopes.map((envelope) => encodeEnvelope({ id: this.nextFrameId++, ...envelope }));
    this.host.send(name, [new Uint8Array(), ...frames]);
    // A failure is reported by whoever next needs the step.
    this.startStep().catch(() => {});
  }
}

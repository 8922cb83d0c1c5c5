import { TICKS_PER_SECOND, toTicks } from "../../base/time.ts";
import type { Status } from "../../model/events.ts";
import { decodeEnvelope, encodeEnvelope } from "./codec.ts";
import { numericId } from "./ids.ts";
import { Lag } from "./lag.ts";
import type { Draft, Envelope, State, VehicleCommand } from "./messages.ts";

export interface ClientOptions {
  /** The server, as statuses name it. */
  server: string;
  egoName: string;
  /** A `FellowType`. */
  egoType: number;
  /** Seconds between two requests. */
  interval: number;
  /** The server already knows the ego, from a program that ended without unregistering. */
  resume?: boolean;
  /** Differs between any two clients. It names their scouts. */
  nonce: string;
}

export interface Reply {
  envelopes: Envelope[];
  /** The client's tick at which it was asked for. */
  askedAt: number;
  /** It comes from a server that has newly met us, so that earlier fellows are void. */
  isFirst: boolean;
}

/** Seconds without a reply until the alarm, and until an update is given up. */
const SILENT_AFTER = 1;
export const GIVE_UP_AFTER = 10;
/** Seconds of riding without a first connection until the alarm. */
const ABSENT_AFTER = 2;
/** Seconds for which an unreadable reply stays in the status. */
const RUBBISH_SHOWN_FOR = 2;
const MAX_WAITING_REPLIES = 64;
/** A server numbers its frames from 0, and a reply has two. */
const FRAMES_PER_REPLY = 2;

type Command = Draft<VehicleCommand>;

/**
 * The client's half of the protocol, on queues and counted in ticks. It outlives the worlds of a ride.
 *
 * The VCE's server exits on a second register and on an update before the first, so nothing is sent about the ego
 * unless we know which is due. Where a broken connection leaves that open, a scout asks: a second ego with an id never
 * used before, whose register suits both an old and a new server. The frame numbers in the reply tell them apart;
 * where even they do not, the scout stays as the ego.
 */
export class EviClient {
  /** For the host to send, as one frame each. */
  readonly outbox: Uint8Array[] = [];
  readonly inbox: Reply[] = [];
  /** The number of the ego's name, unless a scout had to take the ego's place. */
  egoId: number;
  tick = 0;
  readonly lag: Lag;

  private ego: "absent" | "registered" | "unknown";
  private isConnected = false;
  private trouble = "";
  private open?: { askedAt: number; isRegister: boolean };
  private nextRequestAt = 0;
  private nextEnvelopeId = 0;
  /** The number of the last frame from the server that knows the ego, if that still tells it from any other. */
  private knownFrame?: number;
  private scout?: { id: number; requests: number };
  private scoutsSent = 0;
  private wasAnswered = false;
  private rubbish = { count: 0, lastAt: Number.NEGATIVE_INFINITY };

  constructor(readonly options: ClientOptions) {
    this.egoId = numericId(options.egoName);
    this.ego = options.resume ? "registered" : "absent";
    this.lag = new Lag(SILENT_AFTER);
  }

  get isWaiting(): boolean {
    return this.open !== undefined;
  }

  /** A register is never given up: a relay answers it only once every player has joined. */
  get wantsNewConnection(): boolean {
    return this.open?.isRegister === false && this.secondsSince(this.open.askedAt) >= GIVE_UP_AFTER;
  }

  connected(): void {
    this.isConnected = true;
    this.trouble = "";
  }

  /** The host has closed a connection that still worked, so the server is as it was. */
  hungUp(): void {
    this.isConnected = false;
    this.open = undefined;
    this.outbox.length = 0;
  }

  /** The connection broke, or none could be made. With `portClosed` the server's process is known to be gone. */
  disconnected(trouble: string, portClosed = false): void {
    this.hungUp();
    this.trouble = trouble;
    // A lost scout has used up frame numbers, perhaps a new server's.
    if (this.scout && this.ego === "unknown") this.knownFrame = undefined;
    this.scout = undefined;
    if (portClosed) this.ego = "absent";
    else if (this.ego === "registered") this.ego = "unknown";
  }

  /** Takes the frames of one message. Whatever they hold, they are the answer to the open request. */
  receive(frames: readonly Uint8Array[]): void {
    const decoded = frames.filter((frame) => frame.length > 0).map(decodeEnvelope);
    const envelopes = decoded.filter((envelope) => envelope !== undefined);
    const last = envelopes.findLast(({ vehicle, lights }) => vehicle || lights);
    if (!last || envelopes.length < decoded.length) this.rubbish = { count: this.rubbish.count + 1, lastAt: this.tick };
    const { askedAt = this.tick, isRegister = false } = this.open ?? {};
    this.open = undefined;
    this.wasAnswered = true;
    const isFirst = this.ego === "unknown" ? this.hearScout(last) : isRegister && !this.scout;
    if (last && this.ego === "registered") this.knownFrame = last.id;
    if (this.inbox.push({ envelopes, askedAt, isFirst }) > MAX_WAITING_REPLIES) this.inbox.shift();
  }

  /** Counts one tick, and queues a request if one is due. */
  advance(egoState: () => Draft<State>): void {
    this.tick++;
    if (this.tick < this.nextRequestAt) return;
    if (!this.isConnected || this.open) {
      // Until the first reply there is no traffic that could fall behind.
      if (this.wasAnswered) this.lag.noteOverdue();
      return;
    }
    this.lag.noteRequest(this.tick);
    this.nextRequestAt = this.tick + toTicks(this.options.interval);
    this.send(this.ego === "unknown" ? [this.scoutCommand(egoState())] : this.egoCommands(egoState()));
  }

  /** Queues the unregister of whatever the server is sure to know, unless a request is open. */
  leave(): void {
    if (!this.isConnected || this.open) return;
    const ids = [...(this.scout ? [this.scout.id] : []), ...(this.ego === "registered" ? [this.egoId] : [])];
    if (ids.length > 0) this.send(ids.map((id) => ({ unregister: { id, isEgo: true } })));
    this.isConnected = false;
  }

  get status(): Status {
    const { server } = this.options;
    if (!this.isConnected) {
      const reason = this.trouble && `: ${this.trouble}`;
      if (this.wasAnswered) return { level: "alarm", text: `Lost ${server}${reason}` };
      if (this.secondsSince(0) >= ABSENT_AFTER) return { level: "alarm", text: `No connection to ${server}${reason}` };
      return { level: "waiting", text: `Waiting for ${server}${reason}` };
    }
    if (!this.wasAnswered) return { level: "waiting", text: `Waiting for a first reply from ${server}` };
    const silence = this.open ? Math.floor(this.secondsSince(this.open.askedAt)) : 0;
    if (silence >= SILENT_AFTER) return { level: "alarm", text: `${server} has been silent for ${silence} s` };
    if (this.secondsSince(this.rubbish.lastAt) < RUBBISH_SHOWN_FOR) {
      return { level: "alarm", text: `Unreadable replies from ${server}: ${this.rubbish.count}` };
    }
    if (this.lag.isSlowAt(this.tick)) {
      return { level: "alarm", text: `${server} is too slow: the traffic is ${this.lag.wholeSeconds} s behind` };
    }
    return { level: "ok", text: `Connected to ${server}` };
  }

  secondsSince(tick: number): number {
    return (this.tick - tick) / TICKS_PER_SECOND;
  }

  private send(commands: Command[]): void {
    this.open = { askedAt: this.tick, isRegister: commands.some(({ register }) => register) };
    this.outbox.push(encodeEnvelope({ id: this.nextEnvelopeId++, vehicle: { commands } }));
  }

  private register(id: number, state: Draft<State>): Command {
    return { register: { id, isEgo: true, state, type: this.options.egoType } };
  }

  private egoCommands(state: Draft<State>): Command[] {
    if (this.ego === "absent") {
      this.ego = "registered";
      this.egoId = numericId(this.options.egoName);
      this.knownFrame = undefined;
      return [this.register(this.egoId, state)];
    }
    // The scout leaves only once the ego is in, because the server exits with its last ego.
    const farewell = this.scout ? [{ unregister: { id: this.scout.id, isEgo: true } }] : [];
    this.scout = undefined;
    return [{ update: { id: this.egoId, state } }, ...farewell];
  }

  private scoutCommand(state: Draft<State>): Command {
    if (this.scout) {
      this.scout.requests++;
      return { update: { id: this.scout.id, state } };
    }
    this.scout = { id: numericId(`scout ${this.options.nonce} ${this.scoutsSent++}`), requests: 1 };
    return this.register(this.scout.id, state);
  }

  /** Whether the reply shows a new server. */
  private hearScout(last: Envelope | undefined): boolean {
    if (!this.scout || !last) return false;
    const isNew = last.id < FRAMES_PER_REPLY * this.scout.requests || last.id <= (this.knownFrame ?? -1);
    this.ego = isNew ? "absent" : "registered";
    if (isNew || this.knownFrame !== undefined) return isNew;
    this.egoId = this.scout.id;
    this.scout = undefined;
    return false;
  }
}

import type { SimulationEvent, Status } from "../model/events.ts";
import type { TimelineMark } from "../model/frames/marks.ts";
import type { DebugState, ViewMessage } from "../model/frames/messages.ts";
import type { Press } from "../model/scenario/cues.ts";
import { Playback } from "./playback.ts";

// A slow or hidden view keeps only the newest entries: it would never show the frames before them.
const QUEUED_FRAMES = 4;
const QUEUED_EVENTS = 256;

/** What a host has said about one scene, queued for the render loop, and the way to answer. */
export class Feed {
  readonly playback = new Playback();
  statuses: Record<string, Status> = {};
  paused = false;
  /** Whether the first picture is up. What that can do without waits until then. */
  isShown = false;
  /** Whether the host has been told that the page is ready for the ride. */
  hasBegun = false;
  /** When the scene came, in real seconds. */
  readonly openedAt = performance.now() / 1000;
  debug: DebugState | undefined;
  /** In a replay, those of the whole recording, in order of time. */
  marks: TimelineMark[] | undefined;
  /** Those of the present turn of the render loop. */
  events: SimulationEvent[] = [];
  /** Since the last turn. Only a scene with cues or tasks has any. */
  readonly presses: Press[] = [];

  private frames: { bytes: ArrayBuffer; arrivedAt: number }[] = [];
  private queuedEvents: SimulationEvent[] = [];

  constructor(readonly send: (message: ViewMessage) => void) {}

  /** The signals' letters at the time on screen. */
  get signals(): Uint8Array | undefined {
    const pair = this.playback.pair();
    return pair && (pair.share < 1 ? pair.earlier : pair.later).signals;
  }

  /** `arrivedAt` is in real seconds. */
  receiveFrame(bytes: ArrayBuffer, arrivedAt: number): void {
    if (this.frames.push({ bytes, arrivedAt }) > QUEUED_FRAMES) this.frames.shift();
  }

  receiveEvents(events: SimulationEvent[]): void {
    this.queuedEvents = this.queuedEvents.concat(events).slice(-QUEUED_EVENTS);
  }

  /** Starts a turn: makes the queued events the present ones, and hands over the queued frames. */
  drain(): { bytes: ArrayBuffer; arrivedAt: number }[] {
    this.events = this.queuedEvents.splice(0);
    return this.frames.splice(0);
  }
}

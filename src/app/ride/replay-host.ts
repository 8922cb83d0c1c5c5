import { clamp } from "../../base/geometry/scalar.ts";
import { TICKS_PER_SECOND, toTicks } from "../../base/time.ts";
import { Player } from "../../links/recording/player.ts";
import type { Recording } from "../../links/recording/reader.ts";
import type { Status } from "../../model/events.ts";
import { RECORDING_STATUS } from "../../model/events.ts";
import { encodeFrame } from "../../model/frames/codec.ts";
import type { TimelineMark } from "../../model/frames/marks.ts";
import type { Scene, ViewMessage } from "../../model/frames/messages.ts";
import type { Audience } from "./audience.ts";
import { type HostClock, MAX_CATCH_UP_MS } from "./pacer.ts";

const FRAME_MS = 20;
/** Seconds. */
const SAME_MOMENT = 1e-6;

function statusesAt({ statuses, complete, damaged }: Recording, time: number): Record<string, Status> {
  const shown = new Map<string, Status>();
  for (const { time: since, name, level, text } of statuses) {
    if (since > time) break;
    if (name !== RECORDING_STATUS) shown.set(name, { level, text });
  }
  const text = damaged ? "incomplete: parts of the file are damaged" : "incomplete: it ends before the ride did";
  if (!complete) shown.set(RECORDING_STATUS, { level: "waiting", text });
  return Object.fromEntries(shown);
}

/** Plays a recording to an audience, which may pause it, seek in it and change its speed. */
export class ReplayHost {
  private readonly player: Player;
  private time: number;
  /** Events up to this time have been sent or skipped. */
  private toldUntil = Number.NEGATIVE_INFINITY;
  private speed = 1;
  private paused = false;
  private hasBeenShown = false;
  private focus: { x: number; y: number } | undefined;
  private isStale = true;
  private isClosed = false;
  private sentStatuses = "";

  constructor(
    private readonly recording: Recording,
    scene: Scene,
    private readonly marks: TimelineMark[],
    private readonly audience: Audience,
    private readonly clock: HostClock,
  ) {
    this.player = new Player(recording, scene);
    this.time = recording.header.begin;
    audience.send({ type: "scene", scene, warnings: [] });
    this.sendTimeline();
    audience.listen((message) => this.obey(message));
  }

  /** Resolves after `close`. */
  async play(): Promise<void> {
    for (let lastMs = this.clock.nowMs(); !this.isClosed; ) {
      const nowMs = this.clock.nowMs();
      const realSeconds = Math.min(nowMs - lastMs, MAX_CATCH_UP_MS) / 1000;
      if (!this.paused && this.hasBeenShown) this.playUntil(this.time + realSeconds * this.speed);
      lastMs = nowMs;
      if (this.isStale) await this.publish();
      await new Promise<void>((resolve) => this.clock.later(resolve, nowMs + FRAME_MS - this.clock.nowMs()));
    }
  }

  close(): void {
    this.isClosed = true;
  }

  private obey(message: ViewMessage): void {
    const { header, end } = this.recording;
    switch (message.type) {
      case "shown":
        this.hasBeenShown = true;
        break;
      case "pause":
        if (!message.paused && this.time >= end) this.seek(header.begin);
        if (message.paused) this.stopOnTick();
        this.setPaused(message.paused);
        break;
      case "seek":
        this.seek(clamp(message.time, header.begin, end));
        break;
      case "speed":
        this.speed = message.factor;
        this.sendTimeline();
        break;
      case "focus":
        this.focus = message.place;
        this.isStale = true;
        break;
    }
  }

  /** Steps of 0.1 s add up to a hair before a tick, which would show the state of the tick before. */
  private seek(time: number): void {
    this.time = toTicks(time) / TICKS_PER_SECOND;
    this.toldUntil = this.time - SAME_MOMENT;
    this.isStale = true;
  }

  /** A paused replay shows a moment that the tables have a row for. */
  private stopOnTick(): void {
    this.playUntil(Math.ceil((this.time - SAME_MOMENT) * TICKS_PER_SECOND) / TICKS_PER_SECOND);
  }

  private playUntil(until: number): void {
    this.time = Math.min(until, this.recording.end);
    this.isStale = true;
    const events = this.recording.events.filter(({ time }) => time > this.toldUntil && time <= this.time);
    if (events.length > 0) this.audience.send({ type: "events", events });
    this.toldUntil = this.time;
    if (this.time === this.recording.end) this.setPaused(true);
  }

  private async publish(): Promise<void> {
    this.isStale = false;
    this.audience.send(encodeFrame(await this.player.frameAt(this.time, this.focus)));
    const statuses = statusesAt(this.recording, this.time);
    const text = JSON.stringify(statuses);
    if (text !== this.sentStatuses) this.audience.send({ type: "statuses", statuses });
    this.sentStatuses = text;
  }

  private setPaused(paused: boolean): void {
    this.paused = paused;
    this.audience.send({ type: "paused", paused });
  }

  private sendTimeline(): void {
    const { header, end } = this.recording;
    this.audience.send({ type: "timeline", begin: header.begin, end, speed: this.speed, marks: this.marks });
  }
}

import { DEGREE, wrapAngle } from "../base/geometry/angles.ts";
import type { ColumnsOf } from "./columns.ts";
import type { Looker } from "./looker.ts";
import type { UserState } from "./moment.ts";

/** A shoulder check. */
export interface Glance {
  time: number;
  duration: number;
  side: "left" | "right";
  headAngle: number;
  gazeAngle: number | null;
  x: number;
  y: number;
  speed: number;
}

export const GLANCE_COLUMNS: ColumnsOf<Glance> = {
  time: { unit: "s", caption: "Time", definition: "When the head had turned by 60°, or the gaze by 90°." },
  duration: {
    unit: "s",
    caption: "Duration",
    definition: "Until the head was back within 45°, and the gaze within 60°.",
  },
  side: { unit: "", caption: "Side", definition: "The rider's left or right shoulder." },
  headAngle: { unit: "°", caption: "Head's turn", definition: "The furthest from the rider's heading." },
  gazeAngle: { unit: "°", caption: "Gaze's turn", definition: "The furthest from the rider's heading, if tracked." },
  x: { unit: "m", caption: "East", definition: "The rider's front as it began." },
  y: { unit: "m", caption: "North", definition: "The rider's front as it began." },
  speed: { unit: "m/s", caption: "Speed", definition: "The rider's as it began." },
};

/** Degrees from the rider's heading at which one begins, and within which it ends. */
const BEGINS = { head: 60, gaze: 90 };
const ENDS = { head: 45, gaze: 60 };
/** Seconds. */
const SHORTEST = 0.1 - 1e-6;
const LONGEST_STEP = 0.25;

export class GlanceWatch {
  private readonly glances: Glance[] = [];
  private open: Glance | undefined;

  add(time: number, rider: UserState, { head, gaze }: Pick<Looker, "head" | "gaze">): void {
    const headAngle = Math.abs(head?.yaw ?? 0) / DEGREE;
    const gazeTurn = gaze ? wrapAngle(gaze.bearing - rider.heading) : 0;
    const gazeAngle = Math.abs(gazeTurn) / DEGREE;
    // Right behind, the gaze's own angle changes its sign.
    const side = (head && headAngle >= ENDS.head ? head.yaw : gazeTurn) > 0 ? "left" : "right";
    const { open } = this;
    const goesOn = open?.side === side && time - open.time - open.duration < LONGEST_STEP;
    const limit = goesOn ? ENDS : BEGINS;
    const isTurned = headAngle >= limit.head || gazeAngle >= limit.gaze;
    if (!goesOn || !isTurned) this.close();
    if (!isTurned) return;
    const { x, y, speed } = rider;
    this.open ??= { time, duration: 0, side, headAngle, gazeAngle: null, x, y, speed: Math.abs(speed) };
    this.open.duration = time - this.open.time;
    this.open.headAngle = Math.max(this.open.headAngle, headAngle);
    if (gaze) this.open.gazeAngle = Math.max(this.open.gazeAngle ?? 0, gazeAngle);
  }

  finish(): Glance[] {
    this.close();
    return this.glances;
  }

  private close(): void {
    if (this.open && this.open.duration >= SHORTEST) this.glances.push(this.open);
    this.open = undefined;
  }
}

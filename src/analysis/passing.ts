import { boxDistance, reachAlong } from "../base/geometry/box.ts";
import { LEVEL_GAP } from "../model/network/lane-finder.ts";
import { openDoorBoxes } from "../sim/contact/outlines.ts";
import { isCrossingAngle, type Pass, type PassKind } from "./finding.ts";
import type { Separation } from "./lane-position.ts";
import {
  angleBetween,
  bodyOf,
  frontsApart,
  isPedestrian,
  isStanding,
  touchingRange,
  type UserState,
} from "./moment.ts";

/** Metres between the outlines, beyond which two are not passing each other. A separation adds to it, or a wide one would hide the traffic. */
export const PASSING_RANGE = 5;

/** Metres between the outlines, open doors included. */
export function gapBetween(rider: UserState, other: UserState): number {
  const [own, body] = [bodyOf(rider), bodyOf(other)];
  let gap = boxDistance(own, body);
  for (const door of openDoorBoxes(body, other.signals)) gap = Math.min(gap, boxDistance(own, door));
  return gap;
}

interface Beside {
  distance: number;
  /** Metres by which the other reaches further forward than the rider. */
  lead: number;
  side: Pass["side"];
}

/** Undefined unless the other is beside the rider, and not on its way across. */
function beside(rider: UserState, other: UserState, separation: Separation): Beside | undefined {
  const range = PASSING_RANGE + Math.max(separation.left, separation.right);
  if (frontsApart(rider, other) > range + touchingRange(rider, other)) return undefined;
  const own = bodyOf(rider);
  const body = bodyOf(other);
  const ahead = (body.x - own.x) * own.cos + (body.y - own.y) * own.sin;
  const reach = reachAlong(body, own.cos, own.sin);
  if (Math.abs(ahead) > reach + own.halfLength || Math.abs(rider.z - other.z) >= LEVEL_GAP) return undefined;
  if (!isStanding(other) && isCrossingAngle(angleBetween(rider, other))) return undefined;
  const distance = gapBetween(rider, other);
  const side = (body.y - own.y) * own.cos - (body.x - own.x) * own.sin > 0 ? "left" : "right";
  return distance > PASSING_RANGE + separation[side]
    ? undefined
    : { distance, lead: ahead + reach - own.halfLength, side };
}

function kindOfPass(rider: UserState, other: UserState, otherGains: boolean): PassKind {
  if (isPedestrian(other)) return "pedestrian";
  if (isStanding(other)) return "standing";
  if (angleBetween(rider, other) > Math.PI / 2) return "oncoming";
  return otherGains ? "overtaken" : "overtaking";
}

/** Finds the passes of the rider and one other: spells side by side in which one draws level with the other. */
export class PassWatch {
  private spell: { start: number; end: number; distance: number; lead: number } | undefined;
  private level: Omit<Pass, "type" | "start" | "end" | "distance"> | undefined;

  constructor(private readonly report: (pass: Pass) => void) {}

  observe(time: number, rider: UserState, other: UserState, separation: Separation): void {
    const now = beside(rider, other, separation);
    if (!now) {
      this.close();
      return;
    }
    this.spell ??= { start: time, end: time, distance: now.distance, lead: now.lead };
    this.spell.end = time;
    this.spell.distance = Math.min(this.spell.distance, now.distance);
    if (this.level || now.lead > 0 === this.spell.lead > 0) return;
    this.level = { kind: kindOfPass(rider, other, now.lead > 0), side: now.side, name: other.name, time, rider, other };
  }

  close(): void {
    const { spell, level } = this;
    if (spell && level) {
      this.report({ type: "pass", ...level, start: spell.start, end: spell.end, distance: spell.distance });
    }
    this.spell = undefined;
    this.level = undefined;
  }
}

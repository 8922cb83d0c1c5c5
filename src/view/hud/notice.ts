import { defineResource } from "../../base/ecs/world.ts";
import { toTicks } from "../../base/time.ts";
import { KMH_PER_MS } from "../../base/units.ts";
import type { TimelineMark } from "../../model/frames/marks.ts";
import { CUE_SECONDS } from "../../model/scenario/cues.ts";
import type { ViewWorld } from "../world.ts";

export interface Notice {
  kind: "warning" | "collision" | "note";
  text: string;
  seconds: number;
}

export function isRidersCollision({ type, subject, other }: TimelineMark, riderName: string): boolean {
  return type === "collision" && (subject === riderName || other === riderName);
}

/** What the rider is told of an event. */
export function noticeOf(event: TimelineMark, { scene, viewer: { words } }: ViewWorld): Notice | undefined {
  const { type, text, value } = event;
  if (type === "warning") return { kind: "warning", text: text || words.watchOut, seconds: 2 + (value ?? 1) };
  const cue = type === "cue" ? scene.cues?.all[value ?? 0] : undefined;
  if (cue?.text) return { kind: "warning", text: cue.text, seconds: cue.seconds ?? CUE_SECONDS.sight };
  if (isRidersCollision(event, scene.riderName)) return { kind: "collision", text: words.collision, seconds: 2.5 };
  if (type === "rider-reset") return { kind: "note", text: words.backAtStart, seconds: 1.5 };
  return undefined;
}

/** In a replay: the last notice given up to `time`, unless it has run out. It runs on the recording's clock. */
export function noticeAt(time: number, marks: readonly TimelineMark[], world: ViewWorld): Notice | undefined {
  const isGiven = (mark: TimelineMark): boolean =>
    toTicks(mark.time) <= toTicks(time) && Boolean(noticeOf(mark, world));
  const last = marks.findLast(isGiven);
  const notice = last && noticeOf(last, world);
  return notice && time < last.time + notice.seconds ? notice : undefined;
}

/** The notice on show, and the real time at which it goes. */
export const noticeBoard = defineResource((_: ViewWorld): { notice?: Notice; until: number } => ({
  until: 0,
}));

export function speedText(speed: number): string {
  return Math.abs(speed * KMH_PER_MS).toFixed(0);
}

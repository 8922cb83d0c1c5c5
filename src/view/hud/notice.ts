import { defineResource } from "../../ecs/world.ts";
import type { Mark } from "../../frames/marks.ts";
import { toTicks } from "../../simulation/time.ts";
import { KMH_PER_MS } from "../../simulation/units.ts";
import type { ViewWorld } from "../world.ts";

export interface Notice {
  kind: "warning" | "collision" | "note";
  text: string;
  seconds: number;
}

export function isRidersCollision({ type, subject, other }: Mark, riderName: string): boolean {
  return type === "collision" && (subject === riderName || other === riderName);
}

/** What the rider is told of an event. */
export function noticeOf(event: Mark, riderName: string): Notice | undefined {
  const { type, text, value } = event;
  if (type === "warning") return { kind: "warning", text: text || "Watch out", seconds: 2 + (value ?? 1) };
  if (isRidersCollision(event, riderName)) return { kind: "collision", text: "Collision", seconds: 2.5 };
  if (type === "rider-reset") return { kind: "note", text: "Back at the start", seconds: 1.5 };
  return undefined;
}

/** In a replay: the last notice given up to `time`, unless it has run out. It runs on the recording's clock. */
export function noticeAt(time: number, marks: readonly Mark[], riderName: string): Notice | undefined {
  const isGiven = (mark: Mark): boolean => toTicks(mark.time) <= toTicks(time) && Boolean(noticeOf(mark, riderName));
  const last = marks.findLast(isGiven);
  const notice = last && noticeOf(last, riderName);
  return notice && time < last.time + notice.seconds ? notice : undefined;
}

/** The notice on show, and the real time at which it goes. */
export const noticeBoard = defineResource((_: ViewWorld): { notice?: Notice; until: number } => ({ until: 0 }));

export function speedText(speed: number): string {
  return Math.abs(speed * KMH_PER_MS).toFixed(0);
}

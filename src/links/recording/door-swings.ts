import { type DoorRule, SHUT, SWING_TIME, swung } from "../../model/frames/doors.ts";
import type { DoorOpening } from "../../model/frames/frame.ts";
import type { Sample } from "./sample.ts";

/**
 * By serial, how far the doors that are not shut stand open at `time`. `history` holds the samples of everyone up to
 * then. Only the last swing's worth of them counts, so it makes no difference how far back it reaches.
 */
export function doorsAt(time: number, history: readonly Sample[], rule: DoorRule): Map<number, DoorOpening> {
  const first = history.findLastIndex((sample) => sample.time <= time - SWING_TIME);
  const recent = history.slice(Math.max(first, 0));
  const serials = new Set(
    recent.flatMap(({ others = [] }) => others.filter((user) => rule.openDoors(user)).map(({ serial }) => serial)),
  );
  const doors = new Map<number, DoorOpening>();
  for (const [at, { time: from, others = [] }] of recent.entries()) {
    const seconds = (recent[at + 1]?.time ?? time) - from;
    for (const user of others.filter(({ serial }) => serials.has(serial))) {
      const before = doors.get(user.serial);
      doors.set(user.serial, swung(before ?? SHUT, rule.openDoors(user), before ? seconds : SWING_TIME));
    }
  }
  return doors;
}

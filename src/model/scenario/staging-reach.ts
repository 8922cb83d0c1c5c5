import type { Path } from "../../base/geometry/path.ts";

// How far a conflict may be bent to bring it about. The checks of a file go by the same figures as the run.

/** Metres by which a pass may come before its place, and after it. */
export const EARLIEST_PASS = 24;
export const LATEST_PASS = 60;
/** To be on time, an actor may go at this multiple of the speed limit, or of the speed for its path. */
export const SPEEDING = 1.4;
/** The most by which it may exceed the meeting speed, as a factor. */
export const HURRYING = 1.3;
/** The fewest metres behind the rider at which an actor that is written in place is brought on. */
export const LEAST_BEHIND = 25;
/** Metres beside the one's way within which the other is on the same road. */
export const SAME_ROAD = 8;

/** Whether the two head the same way where they meet. `place` is in metres along `path`. */
export function runSameWay({ rider, actor }: Record<"rider" | "actor", { path: Path; place: number }>): boolean {
  return Math.cos(rider.path.at(rider.place).heading - actor.path.at(actor.place).heading) > 0;
}

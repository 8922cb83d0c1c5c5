import { bisector } from "d3-array";
import type { UtcClock } from "../../../analysis/timed-tables.ts";
import type { Recording } from "../../../links/recording/reader.ts";

const byTime = bisector(({ time }: { time: number }) => time);

/** Counts on from the start, or from where the recording last tied its time to UTC. */
export function utcClockOf({ header, clock }: Pick<Recording, "header" | "clock">): UtcClock {
  const ties = [{ time: header.begin, utc: header.startedAt }, ...clock];
  return (time) => {
    const tie = ties[Math.max(byTime.right(ties, time) - 1, 0)];
    return new Date(Date.parse(tie.utc) + Math.round((time - tie.time) * 1000)).toJSON();
  };
}

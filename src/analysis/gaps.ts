import type { SimulationEvent } from "../model/events.ts";
import type { ColumnsOf } from "./columns.ts";

/** A gap of a flow, and what the rider made of it. */
export interface OfferedGap {
  flow: string;
  gap: number | null;
  accepted: boolean;
  entryDelay: number | null;
  timeToSpare: number | null;
  /** Both null for a lead gap. */
  listedGap: number | null;
  position: number | null;
  lag: boolean;
  time: number;
}

export const GAP_COLUMNS: ColumnsOf<OfferedGap> = {
  flow: { unit: "", caption: "Flow", definition: "The id of the flow." },
  gap: {
    unit: "s",
    caption: "Gap",
    definition: "From one vehicle's rear to the next one's front, where the rider crosses.",
  },
  accepted: { unit: "", caption: "Accepted", definition: "Whether the rider rode into it." },
  entryDelay: {
    unit: "s",
    caption: "Entry delay",
    definition: "From the passing of that rear until the rider's outline is in the vehicles' way.",
  },
  timeToSpare: {
    unit: "s",
    caption: "Time to spare",
    definition:
      "The time that the next front still had to go when the rider's outline was out of its way; 0 with a collision.",
  },
  listedGap: { unit: "s", caption: "Listed gap", definition: "What the scenario asked for." },
  position: { unit: "", caption: "Position", definition: "Its place in the flow's list, from 1." },
  lag: { unit: "", caption: "Lag", definition: "Whether it had opened before the rider came." },
  time: { unit: "s", caption: "Time", definition: "When it opened before the rider, or when they took a lag." },
};

/** A tick is all that a gap can be told to, and the same listed gap then reads the same in every row. */
function toHundredths(seconds: number | undefined): number | null {
  return seconds === undefined ? null : Math.round(seconds * 100) / 100;
}

/** The gaps on which the rider decided, in order. One that was still open when they left or the ride ended is not among them. */
export function decidedGaps(events: readonly SimulationEvent[]): OfferedGap[] {
  // By the name of the vehicle ahead of the gap.
  const listed = new Map<string, { listedGap: number | null; position: number }>();
  const offered = new Map<string, OfferedGap>();
  const listLengths = new Map<string, number>();
  const decided: OfferedGap[] = [];
  for (const { type, subject: flow = "", other: leader = "", value, text, time } of events) {
    const row = offered.get(leader);
    if (type === "gap-listed") {
      const position = (listLengths.get(flow) ?? 0) + 1;
      listLengths.set(flow, position);
      listed.set(leader, { listedGap: value ?? null, position });
    } else if (type === "gap-offered") {
      const asked = listed.get(leader) ?? { listedGap: null, position: null };
      const outcome = { accepted: false, entryDelay: null, timeToSpare: null };
      offered.set(leader, { flow, gap: toHundredths(value), ...outcome, ...asked, lag: text === "lag", time });
    } else if (row && type === "gap-rejected") {
      decided.push(Object.assign(row, { gap: toHundredths(value) }));
    } else if (row && type === "gap-accepted") {
      // A rider who is downstream of where it was watched may yet be in a gap that has been called closed.
      if (!decided.includes(row)) decided.push(row);
      Object.assign(row, { accepted: true, entryDelay: value ?? null });
    } else if (row && type === "gap-crossed") {
      row.timeToSpare = value ?? null;
    }
  }
  return decided;
}

export function isListed({ position }: OfferedGap): boolean {
  return position !== null;
}

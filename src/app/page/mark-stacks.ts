import type { TimelineMark } from "../../model/frames/marks.ts";

/** Pixels from one stack to the next, at least. */
const MARK_SPACING = 12;
const HIGHEST_STACK = 4;
/** The gravest last. Any other kind gives way to these. */
const GRAVITY: TimelineMark["type"][] = [
  "warning",
  "stimulus",
  "conflict-missed",
  "conflict",
  "red-light",
  "collision",
];

/** Marks that are too close together to stand side by side. */
export interface MarkStack {
  /** That of its first mark. */
  time: number;
  /** Both in order of time. The rest are those for which the stack has no room. */
  shown: TimelineMark[];
  rest: TimelineMark[];
}

function stackOf(marks: TimelineMark[]): MarkStack {
  const kindsMet = new Set<TimelineMark["type"]>();
  const firsts = marks.filter(({ type }) => !kindsMet.has(type) && kindsMet.add(type));
  // One of each kind comes before a second of any, so that many scrapes do not crowd out a red light.
  const wanted = new Set([...firsts.sort((a, b) => GRAVITY.indexOf(b.type) - GRAVITY.indexOf(a.type)), ...marks]);
  const kept = new Set([...wanted].slice(0, marks.length > HIGHEST_STACK ? HIGHEST_STACK - 1 : HIGHEST_STACK));
  return {
    time: marks[0].time,
    shown: marks.filter((mark) => kept.has(mark)),
    rest: marks.filter((mark) => !kept.has(mark)),
  };
}

/** `marks` are in order of time. */
export function stackMarks(marks: readonly TimelineMark[], pixelsPerSecond: number): MarkStack[] {
  const groups: TimelineMark[][] = [];
  for (const mark of marks) {
    const last = groups.at(-1);
    if (last && (mark.time - last[0].time) * pixelsPerSecond < MARK_SPACING) last.push(mark);
    else groups.push([mark]);
  }
  return groups.map(stackOf);
}

import { wrapAngle } from "../../base/geometry/angles.ts";
import type { LightPhase, LightProgram } from "./traffic-light.ts";

export interface AutomaticArm {
  /** Radians. Into the crossing or out of it, so long as all arms agree. */
  heading: number;
  /** The signals of the links that start on this arm. */
  signals: readonly number[];
}

/** Seconds, each multiplied by `timingScale`. */
export interface AutomaticTiming {
  green: number;
  orange: number;
  red: number;
  timingScale: number;
}

/** Radians by which two alignments must differ before the order of the arms stops deciding. */
const ALIGNMENT_TOLERANCE = 1e-6;

/** The two best aligned arms, then the best two of the rest, until one or two remain. Arms are positions in the list. */
export function pairArms(headings: readonly number[]): number[][] {
  let rest = [...headings.keys()];
  const groups: number[][] = [];
  const opposition = ([a, b]: number[]): number => Math.abs(wrapAngle(headings[a] - headings[b]));
  while (rest.length > 2) {
    const pairs = rest.flatMap((a) => rest.filter((b) => b > a).map((b) => [a, b]));
    const best = pairs.reduce((held, pair) =>
      opposition(pair) > opposition(held) + ALIGNMENT_TOLERANCE ? pair : held,
    );
    groups.push(best);
    rest = rest.filter((arm) => !best.includes(arm));
  }
  return rest.length > 0 ? [...groups, rest] : groups;
}

/**
 * The groups of arms take turns: green, orange, then red for all. `yieldsTo[s]` lists the signals to which signal `s`
 * gives way, and has an entry for every signal. A signal on no arm is a pedestrian crossing: it is green with each
 * group that holds none of its `blockedBy` arms.
 */
export function automaticProgram(
  arms: readonly AutomaticArm[],
  timing: AutomaticTiming,
  yieldsTo: readonly (readonly number[])[],
  crossings: readonly { signal: number; blockedBy: readonly number[] }[] = [],
): LightProgram {
  const phase = (seconds: number, letterOf: (signal: number) => string): LightPhase => {
    const duration = seconds * timing.timingScale;
    const state = yieldsTo.map((_, signal) => letterOf(signal)).join("");
    return { duration, state, minDuration: duration, maxDuration: duration, next: [] };
  };
  const phases = pairArms(arms.map((arm) => arm.heading)).flatMap((group) => {
    const driving = new Set(group.flatMap((arm) => arms[arm].signals));
    const walking = crossings.filter(({ blockedBy }) => !blockedBy.some((arm) => group.includes(arm)));
    const green = new Set([...driving, ...walking.map(({ signal }) => signal)]);
    const greenLetter = (signal: number): string => (yieldsTo[signal].some((foe) => green.has(foe)) ? "g" : "G");
    return [
      phase(timing.green, (signal) => (green.has(signal) ? greenLetter(signal) : "r")),
      phase(timing.orange, (signal) => (driving.has(signal) ? "y" : "r")),
      phase(timing.red, () => "r"),
    ];
  });
  return {
    id: "automatic",
    type: "static",
    offset: 0,
    phases: phases.filter(({ duration }) => duration > 0),
    parameters: {},
  };
}

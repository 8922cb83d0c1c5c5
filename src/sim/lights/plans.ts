import { HELD_GREEN } from "../../../components/light.ts";
import type { LightArm, LightPhase, LightProgram, ProgramSwitches } from "../../model/network/traffic-light.ts";

// Times here are whole milliseconds, so that no cycle drifts.

export function toMillis(seconds: number): number {
  return Math.round(seconds * 1000);
}

export function phaseMillis(phase: LightPhase): number {
  return Math.max(1, toMillis(phase.duration));
}

export function defaultNextPhase({ phases }: LightProgram, phase: number): number {
  const [next] = phases[phase].next;
  return next >= 0 && next < phases.length ? next : (phase + 1) % phases.length;
}

/** Where a program stands at `now`. As in SUMO, it is placed in its cycle at `begin` and follows `next` from there. */
export function phaseAt(program: LightProgram, begin: number, now: number): { phase: number; start: number } {
  const durations = program.phases.map(phaseMillis);
  const cycle = durations.reduce((sum, duration) => sum + duration, 0);
  let start = begin - ((((begin - toMillis(program.offset)) % cycle) + cycle) % cycle);
  let phase = 0;
  while (start + durations[phase] <= begin) start += durations[phase++];
  while (start + durations[phase] <= now) {
    start += durations[phase];
    phase = defaultNextPhase(program, phase);
  }
  return { phase, start };
}

/** The program of the latest switch up to `now`, if there was one, and the time of the next. */
export function scheduleAt({ switches, period }: ProgramSwitches, now: number): { program?: string; next: number } {
  const repeat = toMillis(period);
  let [program, latest, next] = [undefined as string | undefined, -Infinity, Infinity];
  for (const entry of switches) {
    const first = toMillis(entry.time);
    const last = repeat > 0 && first <= now ? now - ((now - first) % repeat) : first;
    if (last <= now && last >= latest) [program, latest] = [entry.program, last];
    if (last > now) next = Math.min(next, last);
    else if (repeat > 0) next = Math.min(next, last + repeat);
  }
  return { program, next };
}

export function statusLetter(status: number): string {
  if (status >= 1) return HELD_GREEN;
  return status > 0 ? "y" : "r";
}

/** A keyframe holds until the next, and the first also before its time. An arm with none is green. */
export function armStatusAt({ keyframes = [] }: LightArm, now: number): { status: number; next: number } {
  const inOrder = keyframes.toSorted((a, b) => a.time - b.time);
  const current = inOrder.findLast(({ time }) => toMillis(time) <= now) ?? inOrder[0];
  const coming = inOrder.find(({ time }) => toMillis(time) > now);
  return { status: current?.status ?? 1, next: coming ? toMillis(coming.time) : Infinity };
}

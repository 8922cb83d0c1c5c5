import type { Repetition } from "../../model/demand/demand.ts";

/** Beyond this the copies would only queue. */
export const MAX_SCALE = 100;

function scaleRepetition(repeat: Repetition, scale: number): Repetition {
  const count = repeat.count === undefined ? undefined : Math.round(repeat.count * scale);
  if (repeat.kind === "period") return { ...repeat, value: repeat.value / scale, count };
  const value = repeat.value * scale;
  return { ...repeat, kind: value > 1 ? "poisson" : repeat.kind, value, count };
}

/** SUMO's `scale`: flows get denser, and single departures are dropped or copied evenly. Copies are `ID.1`, `ID.2`, … */
export function scaleDemand<Entry extends { id: string; repeat?: Repetition }>(
  entries: Entry[],
  scale: number,
): Entry[] {
  if (scale === 0) return [];
  let singles = 0;
  return entries.flatMap((entry) => {
    if (entry.repeat) return { ...entry, repeat: scaleRepetition(entry.repeat, scale) };
    const length = Math.ceil((singles + 1) * scale) - Math.ceil(singles++ * scale);
    return Array.from({ length }, (_, copy) => (copy === 0 ? entry : { ...entry, id: `${entry.id}.${copy}` }));
  });
}

import Flatbush from "flatbush";
import type { Fault, KeyPath } from "../../../base/data/faults.ts";
import type { CrossingSpec } from "./schema.ts";

/** One item of a file's `crossings`. */
export interface Entry {
  index: number;
  spec: CrossingSpec;
}

/** The attributes of the entries that mean one crossing. Later entries go before earlier ones. */
export function merged(entries: readonly Entry[]): CrossingSpec {
  return Object.assign({}, ...[...entries].sort((a, b) => a.index - b.index).map((entry) => entry.spec));
}

/** Reports faults in merged attributes at the entry that gave the key. */
export function refusal(entries: readonly Entry[], faults: Fault[]): (path: KeyPath, message: string) => void {
  return (path, message) => {
    const index = Math.max(...entries.filter((entry) => path[0] in entry.spec).map((entry) => entry.index));
    faults.push({ path: ["crossings", index, ...path], message });
  };
}

/** Metres within which `at` picks a crossing or a road, unless the radius is larger. */
export const PICKING_RANGE = 10;

/** Whether an entry says in exactly one way which crossing it means. */
export function checkSelector(spec: CrossingSpec, index: number, faults: Fault[]): boolean {
  const count = [spec.at, spec.roads, spec.junction].filter((key) => key !== undefined).length;
  if (count !== 1) faults.push({ path: ["crossings", index], message: "give exactly one of at, roads and junction" });
  return count === 1;
}

/** Finds the nearest of some points within a range. */
export function pointFinder<Item extends { x: number; y: number }>(
  items: readonly Item[],
): (x: number, y: number, range: number) => Item | undefined {
  if (items.length === 0) return () => undefined;
  const tree = new Flatbush(items.length);
  for (const { x, y } of items) tree.add(x, y);
  tree.finish();
  return (x, y, range) => items[tree.neighbors(x, y, 1, range)[0]];
}

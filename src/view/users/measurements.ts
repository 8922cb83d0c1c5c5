import type { Point, Slice } from "./sculpt.ts";

// A drawing's measurements read best as one flat list, which the formatter also leaves on one line.

function inGroups<Group extends readonly number[]>(size: Group["length"], numbers: readonly number[]): Group[] {
  const starts = [...numbers.keys()].filter((at) => at % size === 0);
  return starts.map((at) => numbers.slice(at, at + size) as readonly number[] as Group);
}

export function pairs(...numbers: number[]): [number, number][] {
  return inGroups<[number, number]>(2, numbers);
}

export function points(...numbers: number[]): Point[] {
  return inGroups<Point>(3, numbers);
}

export function slices(...numbers: number[]): Slice[] {
  return inGroups<Slice>(4, numbers);
}

import Flatbush from "flatbush";
import type { Bounds } from "../../../base/geometry/polyline.ts";
import { overlap, type Polygon, touches } from "../mesh/polygon.ts";

/** Finds the items whose bounds meet an area, in their original order. */
export type Search<Item> = (bounds: Bounds) => Item[];

export function searchOver<Item>(items: readonly Item[], boundsOf: (item: Item) => Bounds): Search<Item> {
  if (items.length === 0) return () => [];
  const tree = new Flatbush(items.length);
  for (const { minX, minY, maxX, maxY } of items.map(boundsOf)) tree.add(minX, minY, maxX, maxY);
  tree.finish();
  return ({ minX, minY, maxX, maxY }) =>
    tree
      .search(minX, minY, maxX, maxY)
      .sort((a, b) => a - b)
      .map((at) => items[at]);
}

export function around(x: number, y: number, reach: number): Bounds {
  return { minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach };
}

/** Keeps the latest `limit` results, so that memory follows the camera and not the map. */
export function remembered<Key, Value>(limit: number, compute: (key: Key) => Value): (key: Key) => Value {
  let [recent, older] = [new Map<Key, Value>(), new Map<Key, Value>()];
  return (key) => {
    const known = recent.get(key);
    if (known !== undefined) return known;
    const value = older.get(key) ?? compute(key);
    if (recent.size >= limit / 2) [recent, older] = [new Map(), recent];
    recent.set(key, value);
    return value;
  };
}

const ROWS = 2 ** 22;

/** `remembered`, for the cells of a grid. */
export function rememberedCells<Value>(
  limit: number,
  compute: (column: number, row: number) => Value,
): (column: number, row: number) => Value {
  const byKey = remembered(limit, (key: number) => {
    const column = Math.round(key / ROWS);
    return compute(column, key - column * ROWS);
  });
  return (column, row) => byKey(column * ROWS + row);
}

/** A part of the ground that is taken. `kind` is a bit. */
export interface Patch {
  polygon: Polygon;
  kind: number;
  box: Bounds;
}

/** The kinds of all patches within `margin` of a point: on the level of `z`, or on any without it. */
export type Probe = (x: number, y: number, z?: number, margin?: number) => number;

const CELL = 8;
const CELLS_PER_BLOCK = 6;
const LEVEL_HEIGHT = 2;

export function probeOver(patchesIn: Search<Patch>): Probe {
  const square = (column: number, row: number, size: number): Bounds =>
    around((column + 0.5) * size, (row + 0.5) * size, size / 2);
  const block = rememberedCells(6000, (column, row) => {
    const bounds = square(column, row, CELL * CELLS_PER_BLOCK);
    return patchesIn(bounds).filter(({ box }) => overlap(box, bounds));
  });
  const cell = rememberedCells(40_000, (column, row) => {
    const bounds = square(column, row, CELL);
    return block(Math.floor(column / CELLS_PER_BLOCK), Math.floor(row / CELLS_PER_BLOCK)).filter(({ box }) =>
      overlap(box, bounds),
    );
  });
  return (x, y, z, margin = 0) => {
    const reach = around(x, y, margin);
    let kinds = 0;
    for (let column = Math.floor(reach.minX / CELL); column * CELL <= reach.maxX; column++) {
      for (let row = Math.floor(reach.minY / CELL); row * CELL <= reach.maxY; row++) {
        const patches = cell(column, row);
        for (let at = 0; at < patches.length; at++) {
          const { polygon, kind, box } = patches[at];
          if (kinds & kind || !overlap(box, reach)) continue;
          if (z !== undefined && Math.abs(polygon[0][2] - z) > LEVEL_HEIGHT) continue;
          if (touches(polygon, x, y, margin)) kinds |= kind;
        }
      }
    }
    return kinds;
  };
}

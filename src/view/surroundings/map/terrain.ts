import Flatbush from "flatbush";
import type { Bounds } from "../../../base/geometry/polyline.ts";
import { clamp, lerp } from "../../../base/geometry/scalar.ts";
import { pathThrough, subdivided } from "../mesh/path.ts";
import { type Corner, cornersOf, distance, grown, ringOf, shareAlong, sidesOf } from "../mesh/polygon.ts";
import { FOOTWAY_WIDTH } from "./borders.ts";
import { lanesOf } from "./lane-use.ts";
import { rememberedCells } from "./lookup.ts";
import type { Roads } from "./roads.ts";

export interface HeightField {
  /** Metres between the heights that it is made of. A level field is one cell. */
  step: number;
  at(x: number, y: number): number;
}

const LIE_STEP = 48;
/** Rise over run of embankments and cuttings. */
const BANK = 0.5;
/** Metres from a road to the furthest ground that it shapes. */
const REACH = 40;

function interpolate(height: (column: number, row: number) => number, x: number, y: number): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const along = (at: number): number => lerp(height(column, at), height(column + 1, at), x - column);
  return lerp(along(row), along(row + 1), y - row);
}

/** The general lie of the land: a smooth surface through the lowest road of each neighbourhood. */
function lieOfTheLand(roads: Roads): (x: number, y: number) => number {
  const lowest = new Map<string, Corner>();
  for (const lane of roads.network.lanes) {
    for (const { x, y, z } of subdivided(pathThrough(cornersOf(lane.shape)), LIE_STEP / 2)) {
      const point = [x, y, z];
      const key = `${Math.round(point[0] / LIE_STEP)} ${Math.round(point[1] / LIE_STEP)}`;
      if (point[2] < (lowest.get(key)?.[2] ?? Infinity)) lowest.set(key, point);
    }
  }
  const points = [...lowest.values()];
  const tree = new Flatbush(points.length);
  for (const [x, y] of points) tree.add(x, y, x, y);
  tree.finish();
  const height = rememberedCells(20_000, (column, row) => {
    const here = [column * LIE_STEP, row * LIE_STEP];
    const near = tree.neighbors(here[0], here[1], 10).map((at) => points[at]);
    // Low roads count for more: a high one beside them is on a bank or a bridge.
    const weights = near.map(
      (point) => Math.exp((near[0][2] - point[2]) / 2) / (distance(point, here) + LIE_STEP) ** 4,
    );
    return near.reduce((sum, point, at) => sum + point[2] * weights[at], 0) / weights.reduce((a, b) => a + b);
  });
  return (x, y) => interpolate(height, x / LIE_STEP, y / LIE_STEP);
}

/** Ground that rises to meet every road, but never covers one: where two cross, the lower stays open. */
export class Terrain {
  /** Roughly the height of the ground, leaving out embankments and cuttings. */
  readonly lie: (x: number, y: number) => number;

  constructor(private readonly roads: Roads) {
    const { level } = roads;
    this.lie = level === undefined ? lieOfTheLand(roads) : () => level;
  }

  /** For a square whose side is a multiple of `step`. Squares of one step agree where they meet. */
  *field(bounds: Bounds, step: number): Generator<void, HeightField> {
    const { level } = this.roads;
    if (level !== undefined) return { step: bounds.maxX - bounds.minX, at: () => level };
    const area = grown(bounds, 2 * step);
    const size = Math.round((area.maxX - area.minX) / step) + 1;
    const floor = new Float64Array(size * size).fill(-Infinity);
    const ceiling = new Float64Array(size * size).fill(Infinity);
    const cell = (metres: number): number => clamp(Math.round(metres / step), 0, size - 1);
    for (const { a, b, half } of this.roadSegments(grown(area, REACH))) {
      const length = distance(a, b);
      const lastRow = cell(Math.max(a[1], b[1]) + REACH - area.minY);
      const lastColumn = cell(Math.max(a[0], b[0]) + REACH - area.minX);
      for (let row = cell(Math.min(a[1], b[1]) - REACH - area.minY); row <= lastRow; row++) {
        for (let column = cell(Math.min(a[0], b[0]) - REACH - area.minX); column <= lastColumn; column++) {
          const [x, y] = [area.minX + column * step, area.minY + row * step];
          const share = shareAlong(a, b, x, y);
          const beyond = Math.abs(share - clamp(share, 0, 1)) * length;
          const aside = Math.abs((x - a[0]) * (b[1] - a[1]) - (y - a[1]) * (b[0] - a[0])) / length - half;
          if (beyond > REACH || aside + half > REACH) continue;
          const z = lerp(a[2], b[2], clamp(share, 0, 1));
          const at = row * size + column;
          floor[at] = Math.max(floor[at], z - BANK * (Math.max(0, aside - 2) + beyond));
          // A whole cell beside the road stays down, so that no slope between two heights cuts into it.
          const downhill = (Math.abs(b[2] - a[2]) / length) * Math.min(beyond, step);
          const falls = share < 0 === a[2] < b[2];
          const rise = BANK * (Math.max(0, aside - step) + Math.max(0, beyond - step));
          ceiling[at] = Math.min(ceiling[at], z + rise + (falls ? -downhill : downhill));
        }
      }
      yield;
    }
    const heights = floor.map((least, at) => {
      const lie = this.lie(area.minX + (at % size) * step, area.minY + Math.floor(at / size) * step);
      return Math.min(ceiling[at], Math.max(least, lie));
    });
    const height = (column: number, row: number): number =>
      heights[clamp(row, 0, size - 1) * size + clamp(column, 0, size - 1)];
    return { step, at: (x, y) => interpolate(height, (x - area.minX) / step, (y - area.minY) / step) };
  }

  private *roadSegments(bounds: Bounds): Generator<{ a: Corner; b: Corner; half: number }> {
    const { roads } = this;
    for (const lane of roads.edgesIn(bounds).flatMap((edge) => lanesOf(roads.network, edge))) {
      const corners = roads.use(lane) === "none" ? [] : cornersOf(lane.shape);
      for (const [a, b] of sidesOf(corners).slice(0, -1)) yield { a, b, half: lane.width / 2 + FOOTWAY_WIDTH };
    }
    for (const junction of roads.junctionsIn(bounds)) {
      const ring = ringOf(junction.shape);
      for (const [a, b] of ring.length > 2 ? sidesOf(ring) : []) yield { a, b, half: FOOTWAY_WIDTH };
    }
  }
}

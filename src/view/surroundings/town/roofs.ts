import { clip } from "../../../base/geometry/clip.ts";
import type { Random } from "../../../base/random.ts";
import { Detail } from "../../presets.ts";
import type { Tile } from "../map/tile.ts";
import { type Look, textured } from "../mesh/builder.ts";
import { Texture } from "../mesh/layers.ts";
import {
  type Corner,
  contains,
  convexParts,
  distance,
  expanded,
  leftOf,
  middleOf,
  type Polygon,
  polygonArea,
  raised,
  sidesOf,
  touches,
  triangulate,
} from "../mesh/polygon.ts";
import { box, plain, shaded, wall } from "../mesh/solids.ts";
import { addDormers, glazeGable } from "./attics.ts";
import type { BuildingKind, Style } from "./style.ts";

/** A roof plane: it starts at the eaves `start` metres along the unit vector (x, y), and climbs that way. */
interface Slope {
  x: number;
  y: number;
  start: number;
}

const OVERHANG = 0.4;
/** Metres. Only a near roof has any. */
const THICKNESS = 0.16;
/** Metres across the houses round a courtyard, and across the smallest courtyard. */
const WING = 12;
const LEAST_COURTYARD = 20;
const MOST_CORNERS = 80;
const FELT: Look = { texture: Texture.asphalt, colour: 0x8f8d8a, period: 6 };
const CHIMNEY: Look = { texture: Texture.brick, colour: 0xa5705c, period: 3 };
const FASCIA = plain(0xd8d2c6);

function slopeOver(ring: Polygon, x: number, y: number): Slope {
  return { x, y, start: ring.reduce((least, corner) => Math.min(least, corner[0] * x + corner[1] * y), Infinity) };
}

/** The four sides of the smallest rectangle around a ring, the long ones first, and that rectangle's size. */
function enclosing(ring: Polygon): { slopes: Slope[]; width: number; area: number } {
  const sides = sidesOf(ring).sort((a, b) => distance(b[0], b[1]) - distance(a[0], a[1]));
  const boxes = sides.slice(0, 4).map(([a, b]) => {
    const [x, y] = leftOf(a, b);
    const slopes = [slopeOver(ring, x, y), slopeOver(ring, -x, -y), slopeOver(ring, y, -x), slopeOver(ring, -y, x)];
    const [across, along] = [-slopes[0].start - slopes[1].start, -slopes[2].start - slopes[3].start];
    return {
      slopes: across <= along ? slopes : slopes.toReversed(),
      width: Math.min(across, along),
      area: across * along,
    };
  });
  return boxes.reduce((best, next) => (next.area < best.area - 0.01 ? next : best));
}

/** Metres from a slope's eaves to a corner, seen from above. */
function run({ x, y, start }: Slope, corner: Corner): number {
  return corner[0] * x + corner[1] * y - start;
}

/** The lowest of some planes over any outline: two make a gabled roof, four a hipped one. Returns its heights. */
function pitchedRoof(
  tile: Tile,
  ring: Polygon,
  slopes: Slope[],
  pitch: number,
  style: Style,
): (corner: Corner) => number {
  const eaves = ring[0][2];
  const heightAt = (corner: Corner): number => eaves + pitch * Math.min(...slopes.map((slope) => run(slope, corner)));
  const isNear = tile.detail === Detail.ornate;
  const rim = tile.detail >= Detail.furnished ? expanded(ring, OVERHANG) : ring;
  const parts = convexParts(rim);
  for (const slope of slopes) {
    const under = (polygon: Polygon): Polygon =>
      slopes.reduce(
        (kept, other) => (other === slope ? kept : clip(kept, (corner) => run(other, corner) - run(slope, corner))),
        polygon,
      );
    const onRoof = (corner: Corner): Corner => {
      const [x, y] = corner;
      return [
        x,
        y,
        heightAt(corner),
        (x - ring[0][0]) * slope.y - (y - ring[0][1]) * slope.x,
        run(slope, corner) * Math.hypot(1, pitch),
      ];
    };
    for (const face of parts.map((part) => under(part).map(onRoof))) {
      tile.solid.polygon(raised(face, isNear ? THICKNESS : 0), style.roof);
      if (isNear) tile.solid.polygon(face.toReversed(), FASCIA);
    }
    for (const side of isNear ? sidesOf(rim) : []) {
      const [a, b] = under(side)
        .map(onRoof)
        .sort((p, q) => distance(p, side[0]) - distance(q, side[0]))
        .filter((corner, at, all) => at === 0 || distance(corner, all[0]) > 0.01);
      if (b) tile.solid.polygon([a, b, ...raised([b, a], THICKNESS)], FASCIA);
    }
  }
  for (const [a, b] of sidesOf(ring)) {
    const below = (kept: Polygon, slope: Slope): Polygon =>
      clip(kept, (corner) => eaves + pitch * run(slope, corner) - corner[2]);
    const gable = slopes.reduce(below, wall(a, b, eaves, eaves + 30));
    tile.solid.polygon(gable, style.wall);
    if (tile.detail >= Detail.furnished) glazeGable(tile, a, b, heightAt, style);
  }
  return heightAt;
}

/** Whether the ring can be moved inwards without folding over itself. */
function canInset(ring: Polygon, metres: number): boolean {
  const inner = expanded(ring, -metres);
  const sides = sidesOf(ring);
  const keepsDirections = sidesOf(inner).every(
    ([a, b], at) =>
      (b[0] - a[0]) * (sides[at][1][0] - sides[at][0][0]) + (b[1] - a[1]) * (sides[at][1][1] - sides[at][0][1]) > 0,
  );
  const keepsClear = inner.every(
    ([x, y]) => contains(ring, x, y) && sides.every((side) => !touches(side, x, y, metres * 0.8)),
  );
  return keepsDirections && keepsClear;
}

/** Tiled slopes up from each side of a ring to the same side of another, which lies to its left. */
function tileSlopes(tile: Tile, ring: Polygon, top: Polygon, style: Style): void {
  for (const [at, [a, b]] of sidesOf(ring).entries()) {
    const [x, y] = leftOf(a, b);
    const quad = [a, b, top[(at + 1) % ring.length], top[at]];
    tile.solid.polygon(
      quad.map((corner) => [...corner, (corner[0] - a[0]) * y - (corner[1] - a[1]) * x, (corner[2] - a[2]) * 1.4]),
      style.roof,
    );
  }
}

/** Makes an outline that is a whole street block a row of houses round a courtyard. False if it has no room for one. */
export function buildCourtyard(tile: Tile, ring: Polygon, floor: number, levels: number, style: Style): boolean {
  if (ring.length >= MOST_CORNERS || !canInset(ring, WING + LEAST_COURTYARD / 2)) return false;
  const eaves = ring[0][2];
  const ridge = raised(expanded(ring, -WING / 2), WING / 3);
  const court = expanded(ring, -WING).toReversed();
  tileSlopes(tile, ring, ridge, style);
  tileSlopes(tile, court, ridge.toReversed(), style);
  for (const [a, b] of sidesOf(court)) {
    const bays = Math.max(1, Math.round(distance(a, b) / style.bay));
    tile.solid.polygon(textured(wall(a, b, floor, eaves), bays, levels), style.windows);
  }
  return true;
}

function flatRoof(tile: Tile, ring: Polygon, style: Style): void {
  tile.solid.polygons(triangulate(ring), FELT);
  if (tile.detail < Detail.furnished) return;
  const parapet = { ...style.wall, colour: shaded(style.wall.colour, 0.88) };
  for (const [a, b] of sidesOf(ring)) tile.solid.sheet(wall(a, b, a[2], a[2] + 0.45), parapet);
}

/** It is sunk into the roof, so that no gap shows on its lower side. */
function addChimney(tile: Tile, [x, y]: Corner, roofHeight: number, slope: Slope): void {
  box(tile.solid, { x, y, z: roofHeight - 0.6, heading: Math.atan2(slope.y, slope.x) }, 0.55, 0.85, 2.2, CHIMNEY);
}

/** `ring` lies at the height of the eaves. */
export function buildRoof(tile: Tile, random: Random, ring: Polygon, kind: BuildingKind, style: Style): void {
  const [shape, steepness, place] = [random(), random(), random()];
  const { slopes, width, area } = enclosing(ring);
  const isTiled = kind === "house" || (kind === "block" && shape < 0.9);
  const [x, y, eaves] = middleOf(ring);
  if (kind === "church") {
    const isTower = area < 1.6 * width * width && width < 15;
    pitchedRoof(tile, ring, isTower ? slopes : slopes.slice(0, 2), isTower ? 3.2 : Math.min(1.1, 20 / width), style);
    return;
  }
  if (isTiled && width < 19 && polygonArea(ring) > 0.66 * area) {
    const pitch = Math.min(0.6 + steepness * 0.4, 9.5 / width);
    const heightAt = pitchedRoof(tile, ring, shape < 0.62 ? slopes.slice(0, 2) : slopes, pitch, style);
    if (tile.detail === Detail.ornate && place < 0.7) addDormers(tile, ring, slopes.slice(0, 2), heightAt, style);
    const chimney = [
      x + slopes[2].x * (place - 0.5) * 5 + slopes[0].x,
      y + slopes[2].y * (place - 0.5) * 5 + slopes[0].y,
    ];
    if (tile.detail >= Detail.furnished && contains(ring, chimney[0], chimney[1]))
      addChimney(tile, chimney, heightAt(chimney), slopes[0]);
    return;
  }
  const depth =
    isTiled && ring.length < MOST_CORNERS ? [4, 2.5, 1.3].find((metres) => canInset(ring, metres)) : undefined;
  if (!depth) {
    flatRoof(tile, ring, style);
    return;
  }
  // A mansard: slopes round the edge, and flat between them.
  const top = expanded(ring, -depth).map((corner) => corner.with(2, eaves + 1 + depth * 0.55));
  tileSlopes(tile, ring, top, style);
  tile.solid.polygons(triangulate(top), { ...FELT, colour: 0x74757a });
}

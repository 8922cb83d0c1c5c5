import type { Area, Cover, SceneryLine } from "../../../model/network/scenery.ts";
import { Detail } from "../../presets.ts";
import { Coat, type Tile } from "../map/tile.ts";
import { Finish, type Look } from "../mesh/builder.ts";
import { Texture } from "../mesh/layers.ts";
import { ASPHALT, GRASS, GRAVEL } from "../mesh/looks.ts";
import { pathThrough, strip, subdivided } from "../mesh/path.ts";
import { boundsAround, type Corner, clipToBounds, cornersOf, type Polygon } from "../mesh/polygon.ts";
import { erectRailing } from "../streets/bridges.ts";
import { growHedge } from "./plants.ts";

const WATER: Look = { texture: Texture.plain, colour: 0x35545a, period: 24, finish: Finish.water };
const COVERS: Record<Cover, Look | undefined> = {
  grass: { ...GRASS, colour: 0x7e9856 },
  forest: { ...GRASS, colour: 0x5d6a3c },
  field: { texture: Texture.furrows, colour: 0xb7a868, period: 6 },
  water: WATER,
  paved: { ...ASPHALT, colour: 0x9a9794 },
  sand: { ...GRAVEL, colour: 0xdcc99c },
  district: undefined,
};
/** Keeps the ground from showing through a road that it follows only roughly. */
const SLOPE_SINK = 0.06;

/** The ground under the whole tile. Its skirt hides the cracks to tiles of another size. */
export function* buildGround(tile: Tile): Generator<void> {
  const { bounds, ground, solid } = tile;
  const { step } = ground;
  const look = { ...GRASS, finish: Finish.ground };
  const isLevel = tile.site.roads.level !== undefined;
  const corner = ([x, y]: Corner): Corner => [x, y, ground.at(x, y) - (isLevel ? 0.02 : SLOPE_SINK)];
  const normal = ([x, y]: Corner): Corner => [
    ground.at(x - step, y) - ground.at(x + step, y),
    ground.at(x, y - step) - ground.at(x, y + step),
    2 * step,
  ];
  for (let y = bounds.minY; y < bounds.maxY; y += step) {
    for (let x = bounds.minX; x < bounds.maxX; x += step) {
      const cell = [
        [x, y],
        [x + step, y],
        [x + step, y + step],
        [x, y + step],
      ].map(corner);
      const normals = cell.map(normal);
      solid.polygon(cell, look, 0, normals);
      for (const [side, isRim] of [
        y === bounds.minY,
        x + step === bounds.maxX,
        y + step === bounds.maxY,
        x === bounds.minX,
      ].entries()) {
        const [a, b] = [cell[side], cell[(side + 1) % 4]];
        if (isRim && !isLevel)
          solid.polygon([b, a, a.with(2, a[2] - 4), b.with(2, b[2] - 4)], look, 0, Array(4).fill(normals[side]));
      }
    }
    yield;
  }
}

/** Paints convex polygons on the ground, cut along its cells so that they follow it. */
export function drape(tile: Tile, coat: Coat, polygons: readonly Polygon[], look: Look): void {
  const { step, at } = tile.ground;
  for (const whole of polygons) {
    const polygon = clipToBounds(whole, tile.bounds);
    const { minX, minY, maxX, maxY } = boundsAround(polygon);
    for (let x = Math.floor(minX / step) * step; x < maxX; x += step) {
      for (let y = Math.floor(minY / step) * step; y < maxY; y += step) {
        const piece = clipToBounds(polygon, { minX: x, minY: y, maxX: x + step, maxY: y + step });
        tile.flat.polygon(
          piece.map((corner) => corner.with(2, at(corner[0], corner[1]))),
          look,
          coat,
        );
      }
    }
  }
}

export function layArea(tile: Tile, area: Area): void {
  const look = COVERS[area.cover];
  if (look) drape(tile, Coat.land, tile.site.trianglesOf(area), look);
}

/** Streams, hedges and fences. Other lines, such as boundaries and cables, are not things in the street. */
export function buildLine(tile: Tile, { type, points, width }: SceneryLine): void {
  const corners = cornersOf(points);
  if (corners.length < 2) return;
  if (/water|river|stream|canal|ditch/.test(type)) {
    const half = Math.max(width, 2) / 2;
    const quads = strip(pathThrough(corners), -half, half).map((quad) => quad.map((corner) => corner.slice(0, 3)));
    drape(tile, Coat.land, quads, WATER);
    return;
  }
  if (tile.detail < Detail.street || !/fence|wall|barrier|hedge|railing/.test(type)) return;
  const stations = subdivided(pathThrough(corners), 3).map((station) => ({
    ...station,
    z: tile.ground.at(station.x, station.y),
  }));
  for (let at = 1; at < stations.length; at++) {
    const piece = stations.slice(at - 1, at + 1);
    const { x, y, z } = piece[0];
    if (tile.site.roads.probe(x, y, z, 1.5)) continue;
    if (type.includes("hedge")) growHedge(tile, piece, 0, 1.4);
    else erectRailing(tile, piece, 0, 0x5c5044);
  }
}

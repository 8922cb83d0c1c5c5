import { Detail } from "../../presets.ts";
import { type Border, FOOTWAY_WIDTH } from "../map/borders.ts";
import { chanceAt } from "../map/chance.ts";
import { around } from "../map/lookup.ts";
import { Taken } from "../map/roads.ts";
import type { Site } from "../map/site.ts";
import type { Tile } from "../map/tile.ts";
import { lengthOf, slice, spotAt } from "../mesh/path.ts";
import { erectRailing } from "../streets/bridges.ts";
import { growBush, growHedge, growTree } from "./plants.ts";

/** Metres between the places where a tree may grow. It divides a tile's side. */
const GRID = 8;
/** Metres around a junction in which nothing is planted, so that the view across its corners is the map's. */
const SIGHT = 9;
const PLOT = 11;
/** The greatest share of those places at which anything grows outside a forest. */
const OPEN_DENSITY = 0.3;
/** Metres. Beside a higher object nothing is added, since it may have been placed for its sight lines. */
const LOW_OBJECT = 0.95;

function isOpenGround(site: Site, x: number, y: number, toRoad: number, toBuilding: number): boolean {
  return (
    !site.built(x, y, undefined, toBuilding) &&
    site.objectsIn(around(x, y, toBuilding)).length === 0 &&
    !site.roads.probe(x, y, undefined, toRoad) &&
    !(site.roads.probe(x, y, undefined, SIGHT) & Taken.junction)
  );
}

/** From 0 to 1, the same over some 50 m, so that trees stand in groups. */
function woodiness(seed: number, x: number, y: number): number {
  return chanceAt(seed + 1, Math.floor(x / 56), Math.floor(y / 56))();
}

function plantAt(tile: Tile, column: number, row: number): void {
  const { site, detail, foliage } = tile;
  const random = chanceAt(site.scene.seed, column, row);
  const x = column + random() * GRID;
  const y = row + random() * GRID;
  const luck = random();
  const size = random();
  const forestDensity = (detail < Detail.furnished ? 0.35 : 0.7) * (0.3 + 0.7 * foliage);
  if (luck > Math.max(forestDensity, OPEN_DENSITY)) return;
  const area = site.areaAt(x, y);
  if (area?.isPlanted) return;
  const cover = area?.cover ?? "district";
  if (cover === "forest") {
    if (luck < forestDensity && isOpenGround(site, x, y, 4, 4)) growTree(tile, x, y, 13 + size * 9, 0.35);
    return;
  }
  if ((cover !== "district" && cover !== "grass") || luck > OPEN_DENSITY) return;
  const isGarden = site.buildingsIn(around(x, y, 22)).length > 0;
  const share = (isGarden ? 0.13 : 0.008 + 0.3 * woodiness(site.scene.seed, x, y) ** 6) * (0.4 + 0.6 * foliage);
  if (luck < share && isOpenGround(site, x, y, isGarden ? 3.8 : 6, 3.2))
    growTree(tile, x, y, (isGarden ? 7 : 9) + size * 7, 0.15);
  else if (isGarden && luck > 0.15 && detail >= Detail.furnished && isOpenGround(site, x, y, 4, 1))
    growBush(tile, x, y, 0.8 + size * 0.8);
}

/** The map's trees, its forests, and seeded trees in gardens and open country. */
export function* plantTrees(tile: Tile): Generator<void> {
  const { site, bounds } = tile;
  for (const { x, y, height } of site.treesIn(bounds)) {
    if (tile.owns(x, y)) growTree(tile, x, y, height);
    yield;
  }
  if (!site.mayAdd("trees")) return;
  for (let row = bounds.minY; row < bounds.maxY; row += GRID) {
    for (let column = bounds.minX; column < bounds.maxX; column += GRID) {
      plantAt(tile, column, row);
      yield;
    }
  }
}

/** Low hedges, fences and a few trees between a footway and the front gardens behind it. A rider sees over them. */
export function encloseGardens(tile: Tile, { path, footway, paved, setting }: Border): void {
  const { site } = tile;
  if (!site.mayAdd("trees") || setting !== "street" || !(paved || footway === FOOTWAY_WIDTH)) return;
  for (let from = path[0].along + 1; from + PLOT - 2 < lengthOf(path); from += PLOT) {
    const spots = [0, 0.5, 1].map((share) => spotAt(path, from + share * (PLOT - 2), footway + 0.6));
    const { x, y, z } = spots[1];
    if (!tile.isNear(x, y, PLOT)) continue;
    const area = site.areaAt(x, y);
    if (
      Math.abs(tile.ground.at(x, y) - z) > 0.3 ||
      !site.built(x, y, undefined, 14) ||
      area?.cover === "paved" ||
      area?.isPlanted ||
      site.objectsIn(around(x, y, PLOT / 2)).some(({ height }) => height > LOW_OBJECT)
    )
      continue;
    if (spots.some((spot) => site.built(spot.x, spot.y, undefined, 4) || site.roads.probe(spot.x, spot.y, z, 0.45)))
      continue;
    const random = chanceAt(site.scene.seed, x, y);
    const [kind, stretch] = [random(), slice(path, from, from + PLOT - 2)];
    const tree = spotAt(path, from + 2, footway + 2);
    if (random() < 0.3 * tile.foliage && tile.owns(tree.x, tree.y) && isOpenGround(site, tree.x, tree.y, 1.5, 3)) {
      growTree(tile, tree.x, tree.y, 7.5 + random() * 3);
    }
    if (kind < 0.55) growHedge(tile, stretch, footway + 0.15, 0.8 + random() * 0.35);
    else if (kind < 0.8) erectRailing(tile, stretch, footway + 0.1, random() < 0.5 ? 0x3c4240 : 0xd9d5ca);
  }
}

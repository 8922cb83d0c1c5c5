import type { Edge } from "../../../model/network/network.ts";
import { Detail } from "../../presets.ts";
import type { Border } from "../map/borders.ts";
import { lanesOf } from "../map/lane-use.ts";
import { KERB_HEIGHT } from "../map/roads.ts";
import type { Tile } from "../map/tile.ts";
import { Finish } from "../mesh/builder.ts";
import { Texture } from "../mesh/layers.ts";
import { CONCRETE, STEEL } from "../mesh/looks.ts";
import { beside, curtain, lengthOf, type Path, spotAt, strip, subdivided } from "../mesh/path.ts";
import { type Corner, type Polygon, raised } from "../mesh/polygon.ts";
import { box } from "../mesh/solids.ts";

const DECK_DEPTH = 0.9;
const PIER_SPACING = 18;
const RAILING_HEIGHT = 1.15;

function clearance(tile: Tile, [x, y, z]: Corner): number {
  return z - tile.ground.at(x, y);
}

/** Puts a deck under those parts of a road's surface that are off the ground. */
export function carry(tile: Tile, surface: readonly Polygon[]): void {
  if (tile.site.roads.level !== undefined) return;
  const aloft = surface.filter((polygon) => polygon.some((corner) => clearance(tile, corner) > 0.3));
  tile.erect(
    aloft.map((polygon) => raised(polygon, -0.1)),
    { ...CONCRETE, finish: Finish.ground },
  );
  tile.erect(
    aloft.map((polygon) => raised(polygon, -DECK_DEPTH).toReversed()),
    CONCRETE,
  );
}

export function erectRailing(tile: Tile, path: Path, offset: number, colour: number): void {
  const look = { texture: Texture.railing, colour, period: RAILING_HEIGHT };
  for (const side of [-1, 1]) tile.erect(curtain(path, offset, side, 0, RAILING_HEIGHT - 0.01), look);
}

function erectCrashBarrier(tile: Tile, path: Path, offset: number): void {
  for (const side of [-1, 1]) tile.erect(curtain(path, offset, side, 0.45, 0.76), { ...STEEL, colour: 0xb4b8ba });
  if (tile.detail < Detail.ornate) return;
  for (let along = path[0].along + 1; along < lengthOf(path); along += 4) {
    const spot = spotAt(path, along, offset + 0.07);
    if (tile.owns(spot.x, spot.y)) box(tile.solid, spot, 0.06, 0.1, 0.72, STEEL);
  }
}

/** Closes the side of a deck and rails it where the drop is deep; a motorway has a barrier all along. */
export function guardEdge(tile: Tile, { path, footway, setting }: Border): void {
  if (setting === "motorway" && tile.detail >= Detail.street) erectCrashBarrier(tile, path, 0.9);
  if (tile.site.roads.level !== undefined) return;
  const rim = setting === "country" || setting === "motorway" ? 1.3 : footway;
  const stations = subdivided(path, 6);
  for (let at = 1; at < stations.length; at++) {
    const piece = stations.slice(at - 1, at + 1);
    const drop = Math.max(...piece.map((station) => clearance(tile, beside(station, rim))));
    if (drop < 0.15) continue;
    const coping = KERB_HEIGHT + 0.06;
    tile.erect(curtain(piece, rim + 0.25, 1, drop < 2 ? -2.2 : -DECK_DEPTH, coping), CONCRETE);
    tile.erect([...curtain(piece, rim, -1, -DECK_DEPTH, coping), ...strip(piece, rim, rim + 0.25, coping)], CONCRETE);
    if (drop > 0.8 && tile.detail >= Detail.street) erectRailing(tile, piece, rim + 0.12, 0x4d6a66);
  }
}

/** Piers under a deck, wherever no other road is in their way. */
export function erectPiers(tile: Tile, edge: Edge): void {
  const { roads } = tile.site;
  if (roads.level !== undefined) return;
  const lanes = lanesOf(roads.network, edge);
  const path = roads.pathOf(lanes[lanes.length >> 1]);
  const count = Math.max(1, Math.round(lengthOf(path) / PIER_SPACING));
  for (let pier = 0; pier < count; pier++) {
    const spot = spotAt(path, ((pier + 0.5) * lengthOf(path)) / count);
    if (!tile.owns(spot.x, spot.y)) continue;
    const ground = tile.ground.at(spot.x, spot.y);
    if (spot.z - ground < 2.5 || roads.probe(spot.x, spot.y, ground, 3.2)) continue;
    box(tile.solid, { ...spot, z: ground - 1 }, 0.9, 1.4, spot.z - ground + 1.1 - DECK_DEPTH, CONCRETE);
  }
}

import type { Building } from "../../../model/network/scenery.ts";
import { Detail } from "../../presets.ts";
import { chanceAt } from "../map/chance.ts";
import { Taken } from "../map/roads.ts";
import { Coat, type Tile } from "../map/tile.ts";
import { textured } from "../mesh/builder.ts";
import { Texture } from "../mesh/layers.ts";
import { SETTS } from "../mesh/looks.ts";
import {
  between,
  type Corner,
  distance,
  expanded,
  leftOf,
  type Polygon,
  polygonArea,
  sidesOf,
  simplified,
} from "../mesh/polygon.ts";
import { buildFacade } from "./facades.ts";
import { drape } from "./land.ts";
import { buildCourtyard, buildRoof } from "./roofs.ts";
import { kindOf, styleOf } from "./style.ts";

const FLOOR_HEIGHT = 0.25;
const FOUNDATION = 2;
/** A longer wall of a block is dressed as a terrace of houses about this many metres wide. */
const FRONTAGE = 16;
const AT_STREET = 12;
/** Square metres below which a corner of an outline is left out, by detail. */
const LEAST_CORNER = [6, 2, 0, 0];

/** Metres from a wall straight out to a road, roughly; Infinity if there is none, or a building comes first. */
function wayToRoad({ site }: Tile, a: Corner, b: Corner): number {
  const [x, y] = between(a, b, 0.5);
  const [leftX, leftY] = leftOf(a, b);
  for (let metres = 1.5; metres < 24; metres += 3) {
    const outX = x - leftX * metres;
    const outY = y - leftY * metres;
    if (site.built(outX, outY)) break;
    if (site.roads.probe(outX, outY) & (Taken.road | Taken.junction)) return metres;
  }
  return Infinity;
}

function band(ring: Polygon, metres: number): Polygon[] {
  const outer = sidesOf(expanded(ring, metres));
  return sidesOf(ring).map(([a, b], at) => [outer[at][0], outer[at][1], b, a]);
}

/** Paving around the foot of the walls, and the shade that gathers there. */
export function layApron(tile: Tile, building: Building): void {
  const ring = tile.site.ringOf(building);
  if (ring.length < 3 || tile.detail < Detail.furnished) return;
  drape(tile, Coat.apron, band(ring, building.levels > 2 ? 2 : 0.9), SETTS);
  if (tile.detail < Detail.ornate) return;
  drape(
    tile,
    Coat.shade,
    band(ring, 1.6).map((quad) => textured(quad, 1, 0.96, 0, 0.02)),
    { texture: Texture.shade, colour: 0 },
  );
}

export function buildBuilding(tile: Tile, building: Building): void {
  const { site } = tile;
  const whole = site.ringOf(building);
  const [anchor] = whole;
  if (whole.length < 3 || !tile.owns(anchor[0], anchor[1])) return;
  const ring = simplified(whole, LEAST_CORNER[tile.detail]);
  const chance = ([x, y]: Corner, purpose: number): (() => number) => chanceAt(site.scene.seed + purpose, x, y);
  const area = polygonArea(whole);
  const kind = kindOf(building, area);
  if (kind === "shed" && tile.detail === Detail.outline) return;
  const random = chance(anchor, Math.round(area));
  const style = styleOf(random, kind, building.type);
  const heights = whole.map(([x, y]) => tile.ground.at(x, y));
  const [ground, footing] = [Math.max(...heights), Math.min(...heights) - FOUNDATION];
  const [floor, eaves] = [
    ground + (kind === "shed" || tile.detail < Detail.furnished ? 0 : FLOOR_HEIGHT),
    ground + building.height,
  ];
  const levels = Math.max(1, Math.min(building.levels, Math.floor((eaves - floor) / (kind === "church" ? 8 : 2.2))));
  const fronts = sidesOf(ring).flatMap(([a, b]) => {
    const count = kind === "block" && distance(a, b) > 2 * FRONTAGE ? Math.round(distance(a, b) / FRONTAGE) : 1;
    return Array.from({ length: count }, (_, at) => ({
      a: between(a, b, at / count),
      b: between(a, b, (at + 1) / count),
      inTerrace: count > 1,
    }));
  });
  const ways = fronts.map(({ a, b }) =>
    distance(a, b) < 2.2 ? Infinity : tile.detail < Detail.street ? 100 : Math.min(wayToRoad(tile, a, b), 100),
  );
  const entrance = kind === "church" || tile.detail === Detail.outline ? -1 : ways.indexOf(Math.min(...ways));
  for (const [at, { a, b, inTerrace }] of fronts.entries()) {
    const own = inTerrace ? styleOf(chance(a, 2), kind, building.type) : style;
    const onStreet = ways[at] < AT_STREET;
    buildFacade(tile, chance(a, 3), {
      a,
      b,
      footing,
      floor,
      eaves,
      levels,
      kind,
      style: own,
      onStreet,
      hasDoor: at === entrance || (inTerrace && onStreet),
    });
  }
  const top = ring.map((corner) => corner.with(2, eaves));
  if (!(kind === "block" && buildCourtyard(tile, top, Math.min(...heights), levels, style)))
    buildRoof(tile, random, top, kind, style);
}

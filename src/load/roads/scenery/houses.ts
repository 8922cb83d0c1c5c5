import { lerp } from "../../../base/geometry/scalar.ts";
import type { Random } from "../../../base/random.ts";
import type { Building } from "../../../model/network/scenery.ts";
import { gapBetween, moved, type Point } from "../layout/curve.ts";
import type { Frontage } from "./frontages.ts";
import { type Ground, plot } from "./ground.ts";
import { counterClockwise, STOREY } from "./listed.ts";

/** A least and a greatest value. */
type Range = readonly [number, number];

/** How a quarter is built. Lengths are metres. */
interface Style {
  type: string;
  width: Range;
  depth: Range;
  levels: Range;
  /** From the back of the pavement; the same along one side of a street. */
  setbacks: readonly number[];
  /** The chance that a house does not touch the next, and the gap that is then left. */
  gapChance: number;
  gap: Range;
}

const BLOCKS: Style = {
  type: "apartments",
  width: [10, 19],
  depth: [11, 14],
  levels: [3, 5],
  setbacks: [0.3, 0.3, 4.5],
  gapChance: 0.04,
  gap: [3, 4],
};
const TERRACES: Style = {
  type: "terrace",
  width: [6.5, 8.5],
  depth: [9.5, 10.5],
  levels: [2, 3],
  setbacks: [4, 5],
  gapChance: 0.16,
  gap: [4, 7],
};
const HOUSES: Style = {
  type: "house",
  width: [9, 13],
  depth: [8, 11],
  levels: [1.4, 2.3],
  setbacks: [5.5, 7],
  gapChance: 1,
  gap: [7, 13],
};

/** Terraces reach out to this multiple of the centre's radius. */
const TERRACE_BELT = 1.45;
/** Metres by which a row may run past the end of its street, into the corner. */
const INTO_CORNER = 4;
/** Metres between houses that share a wall, so that they do not count as overlapping. */
const JOINT = 0.02;
const NARROWEST_HOUSE = 6;
const SHOP_EXTRA_HEIGHT = 1;
const GARAGE = { width: 3.2, depth: 6, height: 2.6, chance: 0.5 };

export interface Town {
  centre: Omit<Point, "z">;
  centreRadius: number;
}

const draw = ([least, most]: Range, random: Random): number => lerp(least, most, random());

function styleAt(point: Point, { centre, centreRadius }: Town): Style {
  const distance = gapBetween(point, centre);
  if (distance < centreRadius) return BLOCKS;
  return distance < centreRadius * TERRACE_BELT ? TERRACES : HOUSES;
}

/** The side walls stand square to the street, so that neighbours on a bend still meet. */
function plotOf({ curve }: Frontage, from: number, width: number, setback: number, depth: number): Point[] {
  const [first, second] = [curve.at(from), curve.at(from + width)];
  const back = -setback - depth;
  return [moved(first, 0, -setback), moved(first, 0, back), moved(second, 0, back), moved(second, 0, -setback)];
}

/** Lines one side of a street with houses, wherever the ground is free. */
export function buildAlong(frontage: Frontage, town: Town, ground: Ground, random: Random): Omit<Building, "id">[] {
  const buildings: Omit<Building, "id">[] = [];
  const tryPlot = (points: Point[], type: string, levels: number, height: number): boolean => {
    const fits = gapBetween(points[1], points[2]) > 2.5 && ground.claim(plot(points));
    if (fits) buildings.push({ type: `building.${type}`, outline: counterClockwise(points), levels, height });
    return fits;
  };
  const street = random();
  const end = frontage.curve.length + INTO_CORNER;
  for (let along = -INTO_CORNER; along + NARROWEST_HOUSE <= end; ) {
    const style = styleAt(frontage.curve.at(along), town);
    const hasShop = style === BLOCKS && frontage.isMainStreet;
    const setback = style.setbacks[hasShop ? 0 : Math.floor(street * style.setbacks.length)];
    const levels = Math.round(draw(style.levels, random) + (hasShop ? random() : 0));
    const height = levels * STOREY + (hasShop ? SHOP_EXTRA_HEIGHT : 0) + 0.8 * random();
    const [wanted, depth] = [Math.min(draw(style.width, random), end - along), draw(style.depth, random)];
    const narrower = style === HOUSES ? [] : [0.8 * wanted, 0.6 * wanted, NARROWEST_HOUSE];
    const width = [wanted, ...narrower]
      .filter((option) => option >= NARROWEST_HOUSE)
      .find((option) =>
        tryPlot(plotOf(frontage, along, option, setback, depth), hasShop ? "retail" : style.type, levels, height),
      );
    along += width === undefined ? 1 : width + JOINT;
    if (width === undefined) continue;
    if (style === HOUSES && random() < GARAGE.chance) {
      tryPlot(plotOf(frontage, along, GARAGE.width, setback + 1.5, GARAGE.depth), "garage", 1, GARAGE.height);
    }
    if (random() < style.gapChance) along += draw(style.gap, random);
  }
  return buildings;
}

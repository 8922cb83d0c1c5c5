import type { Random } from "../../../base/random.ts";
import { Detail } from "../../presets.ts";
import type { Tile } from "../map/tile.ts";
import { Finish, type Look, textured } from "../mesh/builder.ts";
import { SHOP_NAMES, Texture } from "../mesh/layers.ts";
import { moved, pointFrom, type Spot } from "../mesh/path.ts";
import { between, type Corner, distance } from "../mesh/polygon.ts";
import { box, panel, plain, shaded, wall } from "../mesh/solids.ts";
import type { BuildingKind, Style } from "./style.ts";

/** One wall, which faces to the right of the way from `a` to `b`. */
export interface Facade {
  a: Corner;
  b: Corner;
  /** Heights of the foot of the wall, the ground floor and the eaves. */
  footing: number;
  floor: number;
  eaves: number;
  levels: number;
  kind: BuildingKind;
  style: Style;
  /** Whether it has the entrance, and whether it stands at a street. */
  hasDoor: boolean;
  onStreet: boolean;
}

const SHOP_COLOURS = [0x41705d, 0x99433d, 0x425c82, 0x55504c, 0xb5803c, 0x744a62];
/** Metres by which a drainpipe reaches below the ground floor. */
const DRAINPIPE_DROP = 0.3;
const PLINTH_STONE: Look = { texture: Texture.plaster, colour: 0x9a958d, period: 3 };

/** A spot on the wall that faces outwards. */
function spotOn({ a, b }: Facade, share: number, z: number): Spot {
  const [x, y] = between(a, b, share);
  return { x, y, z, heading: Math.atan2(a[0] - b[0], b[1] - a[1]) };
}

/** The façade's variant names the trade, here and in the shader that stocks the shop. */
function dressShop(tile: Tile, { variant = 0 }: Look, spot: Spot, width: number, storey: number): void {
  const colour = SHOP_COLOURS[(variant >> 3) % SHOP_COLOURS.length];
  const row = 1 - ((Math.floor(variant) % SHOP_NAMES.length) + 1) / SHOP_NAMES.length;
  const hasAwning = Math.floor(variant) % 7 < 4;
  const board = moved(spot, 0.06, 0, storey * 0.84);
  box(tile.solid, board, 0.12, width - 0.3, storey * 0.16, plain(colour));
  const name = panel(moved(board, 0.08, 0, storey * 0.08), Math.min(width - 0.5, 3.4), 0.44);
  tile.solid.polygon(textured(name, 1, 1 / SHOP_NAMES.length, 0, row), {
    texture: Texture.shopNames,
    colour: 0xf6ecd0,
    finish: Finish.reflective,
  });
  if (!hasAwning) return;
  const half = width / 2 - 0.3;
  const edge = (ahead: number, up: number): Corner[] => [
    pointFrom(board, ahead, -half, up),
    pointFrom(board, ahead, half, up),
  ];
  const cloth = { texture: Texture.awning, colour: shaded(colour, 1.5) };
  for (const [lower, upper] of [
    [edge(1, -0.4), edge(0, 0)],
    [edge(1, -0.58), edge(1, -0.4)],
  ]) {
    tile.solid.sheet(textured([...lower, ...upper.toReversed()], Math.round(half * 4)), cloth);
  }
}

function hangBalconies(tile: Tile, facade: Facade, share: number, width: number, storey: number): void {
  const rail = { texture: Texture.railing, colour: 0x55595b };
  for (let level = 1; level < Math.min(facade.levels, 8); level++) {
    const spot = spotOn(facade, share, facade.floor + level * storey + 0.1);
    box(tile.solid, moved(spot, 0.45, 0), 0.9, width, 0.14, plain(0xd6d1c6));
    const corners = [
      [0, -1],
      [0.88, -1],
      [0.88, 1],
      [0, 1],
    ].map(([ahead, side]) => pointFrom(spot, ahead, (side * width) / 2));
    for (let at = 1; at < 4; at++) {
      tile.solid.sheet(
        textured(wall(corners[at - 1], corners[at], spot.z + 0.1, spot.z + 1.05), at === 2 ? 2 : 1, 0.99),
        rail,
      );
    }
  }
}

/** What stands proud of a town house: a cornice, a band over the ground floor, a drainpipe, perhaps balconies. */
function ornament(tile: Tile, random: Random, facade: Facade, bays: number, storey: number): void {
  const length = distance(facade.a, facade.b);
  const stone = { ...facade.style.wall, texture: Texture.plaster, colour: 0xe9e2d2 };
  box(tile.solid, spotOn(facade, 0.5, facade.eaves - 0.32), 0.4, length, 0.28, stone);
  if (facade.levels > 1) box(tile.solid, spotOn(facade, 0.5, facade.floor + storey), 0.2, length, 0.14, stone);
  const drain = spotOn(facade, 0.15 / length, facade.floor - DRAINPIPE_DROP);
  box(tile.solid, drain, 0.2, 0.09, facade.eaves - facade.floor, plain(0x74777a));
  if (bays < 3 || random() < 0.55) return;
  for (let bay = 1; bay < bays - 1; bay += 3)
    hangBalconies(tile, facade, (bay + 0.5) / bays, (0.8 * length) / bays, storey);
}

export function buildFacade(tile: Tile, random: Random, facade: Facade): void {
  const { a, b, floor, eaves, levels, style, kind } = facade;
  const length = distance(a, b);
  const bays = length < 2.2 || (kind === "shed" && !facade.hasDoor) ? 0 : Math.max(1, Math.round(length / style.bay));
  const storey = (eaves - floor) / levels;
  const firstRoom = Math.floor(random() * 50);
  const bayed = (from: number, to: number, bottom: number, top: number, look: Look): void => {
    const quad = wall(
      between(a, b, from / bays),
      between(a, b, to / bays),
      floor + bottom * storey,
      floor + top * storey,
    );
    tile.solid.polygon(textured(quad, to - from, top - bottom, firstRoom + from, bottom), look);
  };
  if (tile.detail >= Detail.furnished || tile.site.roads.level === undefined)
    tile.solid.polygon(wall(a, b, facade.footing, floor), PLINTH_STONE);
  if (bays === 0) {
    tile.solid.polygon(wall(a, b, floor, eaves), style.wall);
    return;
  }
  const hasShops = style.hasShops && facade.onStreet && bays > 1;
  const door = facade.hasDoor && kind !== "shed" ? Math.floor(random() * bays) : -1;
  if (door < 0 && !hasShops) bayed(0, bays, 0, levels, style.windows);
  else {
    const ground = hasShops ? { ...style.windows, texture: Texture.shopfront } : style.windows;
    bayed(0, bays, 1, levels, style.windows);
    bayed(0, Math.max(door, 0), 0, 1, ground);
    if (door >= 0) bayed(door, door + 1, 0, 1, { ...style.windows, texture: Texture.door });
    bayed(door + 1, bays, 0, 1, ground);
  }
  if (tile.detail < Detail.furnished) return;
  const dressBays = (from: number, to: number): void => {
    const middle = spotOn(facade, (from + to) / 2 / bays, floor);
    if (hasShops && to > from) dressShop(tile, style.windows, middle, ((to - from) * length) / bays, storey);
  };
  dressBays(0, door);
  dressBays(door + 1, bays);
  if (tile.detail === Detail.ornate && kind === "block" && facade.onStreet)
    ornament(tile, random, facade, bays, storey);
}

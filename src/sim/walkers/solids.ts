import Flatbush from "flatbush";
import { defineResource } from "../../base/ecs/world.ts";
import { type Box, boxBounds, distanceToBox } from "../../base/geometry/box.ts";
import type { StoppingPlace } from "../../model/demand/demand.ts";
import { POLE_SETBACK, SHELTER } from "../../model/network/furniture.ts";
import { pointOnLane } from "../../model/network/lane-finder.ts";
import type { Network } from "../../model/network/network.ts";
import { isPavement } from "../../model/walks/footways.ts";
import { isOnLevel, type Wall, wallIndex } from "../contact/walls.ts";
import type { World } from "../world/world.ts";
import type { Disc } from "./steering.ts";

/** Something that stands in a walker's way. */
export interface Solid {
  box: Box;
  wall?: Wall;
}

/** True for the wall of a mapped building, through which a footway may lead. */
export function mayBeOpen({ wall }: Solid): boolean {
  return wall?.building !== undefined && !wall.building.blocksRoads;
}

/** Metres within which the scenery is at hand: as far as a walker looks, and their body. */
const AT_HAND = 4.5;
/** Metres; more rows than a map has; and how many squares are remembered. */
const SQUARE = { side: 4, rows: 1 << 20, kept: 200_000 };
/** Metres: what is lower is stepped over. */
const STEP_HEIGHT = 0.3;
const HALF_WIDTH = { trunk: 0.2, pole: 0.04 };

function postAt({ x, y }: { x: number; y: number }, half: number): Box {
  return { x, y, cos: 1, sin: 0, halfLength: half, halfWidth: half };
}

function shelterOf({ lanes, edges, leftHand }: Network, { lane, startPos, endPos }: StoppingPlace): Box {
  const across = edges[lanes[lane].edge].lanes.map((index) => lanes[index]);
  const kerbside = across.find((other) => !isPavement(other)) ?? lanes[lane];
  const offset = (leftHand ? 1 : -1) * (kerbside.width / 2 + POLE_SETBACK + SHELTER.setback);
  const { x, y, heading } = pointOnLane(kerbside, (startPos + endPos) / 2, offset);
  const [halfLength, halfWidth] = [SHELTER.length / 2, SHELTER.depth / 2];
  return { x, y, cos: Math.cos(heading), sin: Math.sin(heading), halfLength, halfWidth };
}

/** What stops no rider, and so is no wall: trees, signs and the shelters of bus stops. */
const furniture = defineResource(({ scenario: { scenery, network, demand } }: World) => {
  const boxes = [
    ...scenery.trees.map((tree) => postAt(tree, HALF_WIDTH.trunk)),
    ...scenery.signs.map((sign) => postAt(sign, HALF_WIDTH.pole)),
    ...demand.places.filter(({ kind }) => kind === "busStop").map((place) => shelterOf(network, place)),
  ];
  const index = boxes.length > 0 ? new Flatbush(boxes.length) : undefined;
  for (const { minX, minY, maxX, maxY } of boxes.map(boxBounds)) index?.add(minX, minY, maxX, maxY);
  index?.finish();
  return { boxes, index };
});

/** Builds the indexes that the first step would otherwise have to. */
export function prepareSolids(world: World): void {
  furniture(world);
  wallIndex(world);
}

function solidsAround(world: World, x: number, y: number, range: number): Solid[] {
  const { boxes, index } = furniture(world);
  const solids: Solid[] = [];
  for (const wall of wallIndex(world).wallsNear(x, y, range))
    if (wall.top - wall.bottom > STEP_HEIGHT) solids.push({ box: wall.box, wall });
  for (const at of index?.search(x - range, y - range, x + range, y + range) ?? [])
    solids.push({ box: boxes[at], wall: undefined });
  return solids.filter(({ box }) => distanceToBox(box, x, y) < range);
}

function isInWayAt({ wall }: Solid, z: number): boolean {
  return !wall || isOnLevel(wall, z);
}

/** The buildings' walls, objects and furniture within `range` metres of someone at the height `z`. */
export function solidsNear(world: World, x: number, y: number, z: number, range: number): Solid[] {
  return solidsAround(world, x, y, range).filter((solid) => isInWayAt(solid, z));
}

/** What is at hand anywhere in a square. Their boxes are also in one array, which is several times quicker to go through. */
interface Square {
  solids: Solid[];
  boxes: Float64Array;
}

/** From when somebody first walks there. */
const squares = defineResource((_: World) => new Map<number, Square>());

function squareAt(world: World, x: number, y: number): Square {
  const known = squares(world);
  const column = Math.floor(x / SQUARE.side);
  const row = Math.floor(y / SQUARE.side);
  const key = column * SQUARE.rows + row;
  let square = known.get(key);
  if (!square) {
    if (known.size === SQUARE.kept) known.clear();
    const reach = AT_HAND + SQUARE.side * Math.SQRT1_2;
    const solids = solidsAround(world, (column + 0.5) * SQUARE.side, (row + 0.5) * SQUARE.side, reach);
    const boxes = new Float64Array(6 * solids.length);
    for (const [at, { box }] of solids.entries())
      boxes.set([box.x, box.y, box.cos, box.sin, box.halfLength, box.halfWidth], 6 * at);
    square = { solids, boxes };
    known.set(key, square);
  }
  return square;
}

/** Those at hand that are within `range` metres of a walker, or that their body may touch as it goes straight by (dx, dy). */
export function solidsAtHand(
  world: World,
  { x, y, radius }: Disc,
  z: number,
  range: number,
  dx: number,
  dy: number,
): Solid[] {
  const { solids, boxes } = squareAt(world, x, y);
  const found: Solid[] = [];
  for (let index = 0, at = 0; index < solids.length; index++, at += 6) {
    const cos = boxes[at + 2];
    const sin = boxes[at + 3];
    const ahead = (x - boxes[at]) * cos + (y - boxes[at + 1]) * sin;
    const aside = (y - boxes[at + 1]) * cos - (x - boxes[at]) * sin;
    const isNear = Math.abs(ahead) < boxes[at + 4] + range && Math.abs(aside) < boxes[at + 5] + range;
    const mayTouch =
      passesWithin(ahead, dx * cos + dy * sin, boxes[at + 4] + 1.5 * radius) &&
      passesWithin(aside, dy * cos - dx * sin, boxes[at + 5] + 1.5 * radius);
    if ((isNear || mayTouch) && isInWayAt(solids[index], z)) found.push(solids[index]);
  }
  return found;
}

/** Whether a number comes within `reach` of 0 as it changes. */
function passesWithin(from: number, change: number, reach: number): boolean {
  return Math.abs(from + change / 2) <= reach + Math.abs(change / 2);
}

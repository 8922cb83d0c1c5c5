import type { Edge, Junction, Lane } from "../../../model/network/network.ts";
import { Detail } from "../../presets.ts";
import type { Border } from "../map/borders.ts";
import { hasRails, isByway, isCarriageway, lanesOf } from "../map/lane-use.ts";
import type { Patch } from "../map/lookup.ts";
import { KERB_HEIGHT, RAISED, SEAM, Taken } from "../map/roads.ts";
import { Coat, type Tile } from "../map/tile.ts";
import type { Look } from "../mesh/builder.ts";
import { Texture } from "../mesh/layers.ts";
import { ASPHALT, GRASS, GRAVEL, KERBSTONE, SETTS, SLABS } from "../mesh/looks.ts";
import { beside, curtain, type Path, pathThrough, stationBetween, strip, subdivided } from "../mesh/path.ts";
import { middleOf, overlap, type Polygon, raised, ringOf, sidesOf } from "../mesh/polygon.ts";
import { shaded } from "../mesh/solids.ts";
import { carry, guardEdge } from "./bridges.ts";
import { colourLane } from "./facilities.ts";
import { layTrack } from "./rails.ts";

const KERB_WIDTH = 0.16;
const GUTTER_WIDTH = 0.3;
const PATH = { ...SLABS, colour: 0xaaa295 };

function ofKind(patches: readonly Patch[], kinds: number): Polygon[] {
  return patches.filter(({ kind }) => kind & kinds).map(({ polygon }) => polygon);
}

/** Lays a part of a pavement or of its kerb, which is lowered at crossings. */
function layRaised(tile: Tile, coat: Coat, polygons: Polygon[], look: Look): void {
  const own = polygons.filter((polygon) => tile.meets(polygon));
  tile.lay(coat, tile.detail < Detail.furnished ? own : tile.site.ramps.lowered(own), look);
}

function layPatches(tile: Tile, all: readonly Patch[]): void {
  const patches = all.filter(({ box }) => overlap(box, tile.bounds));
  tile.spread(Coat.path, ofKind(patches, Taken.path), PATH);
  tile.spread(Coat.asphalt, ofKind(patches, Taken.road | Taken.junction), ASPHALT);
  tile.lay(Coat.asphalt, ofKind(patches, Taken.bay), SETTS);
  const lifted = (kind: number): Polygon[] => ofKind(patches, kind).map((polygon) => raised(polygon, KERB_HEIGHT));
  layRaised(tile, Coat.pavement, lifted(Taken.pavement), SLABS);
  tile.spread(Coat.pavement, lifted(Taken.verge), GRASS);
  carry(tile, ofKind(patches, ~0));
}

/** A kerb at an offset from a path, which drops to the left for `side` 1 and to the right for -1. */
function layKerb(tile: Tile, path: Path, offset: number, side: number, hasGutter: boolean): void {
  if (tile.detail < Detail.street) return;
  layRaised(tile, Coat.kerbFace, curtain(path, offset, side, -0.02, KERB_HEIGHT), {
    ...KERBSTONE,
    colour: shaded(KERBSTONE.colour, 0.78),
  });
  if (tile.detail < Detail.furnished) return;
  layRaised(tile, Coat.kerbTop, strip(path, offset, offset - side * KERB_WIDTH, KERB_HEIGHT), KERBSTONE);
  if (hasGutter && tile.detail === Detail.ornate) {
    tile.lay(Coat.wear, strip(path, offset, offset + side * GUTTER_WIDTH), { ...SETTS, colour: 0x8a867f, period: 1.8 });
  }
}

function layWear(tile: Tile, lane: Lane): void {
  const path = tile.site.roads.pathOf(lane);
  const shift = lane.edge * 0.37 + lane.index * 0.5;
  const stretched = strip(path, -lane.width / 2, lane.width / 2).map((quad) =>
    quad.map(([x, y, z, left, along]) => [x, y, z, left / lane.width + 0.5, along / 30 + shift]),
  );
  tile.lay(Coat.wear, stretched, { texture: Texture.wear, colour: 0xffffff });
}

/** Across a slope, each lane may lie a little above the next: its sides keep the grass from showing between them. */
function closeSteps(tile: Tile, path: Path, width: number): void {
  if (tile.detail < Detail.furnished) return;
  for (const side of [-1, 1]) tile.lay(Coat.trackBed, curtain(path, (side * width) / 2, side, -0.4, 0), ASPHALT);
}

export function layEdge(tile: Tile, edge: Edge): void {
  const { roads } = tile.site;
  layPatches(tile, roads.edgePatches(edge));
  const lanes = lanesOf(roads.network, edge);
  for (const lane of lanes) {
    const [use, path] = [roads.use(lane), roads.pathOf(lane)];
    if (hasRails(roads.network, lane)) layTrack(tile, path, use, lane.width);
    if (use === "cycle") tile.spread(Coat.asphalt, strip(path, -lane.width / 2 - SEAM, lane.width / 2 + SEAM), ASPHALT);
    colourLane(tile, lane);
    if ((isCarriageway(use) || use === "buffer") && roads.level === undefined) closeSteps(tile, path, lane.width);
    if (use === "road" && tile.detail === Detail.ornate && !isByway(edge)) layWear(tile, lane);
    if (use !== "pavement" && use !== "verge") continue;
    const inwards = roads.network.leftHand ? -1 : 1;
    for (const step of [-1, 1]) {
      const neighbour = lanes[lane.index + step];
      if (neighbour && ["pavement", "verge"].includes(roads.use(neighbour))) continue;
      layKerb(tile, path, (step * inwards * lane.width) / 2, step * inwards, Boolean(neighbour));
    }
  }
}

/** Kerbs along those sides of a raised walking area beyond which the pavement does not go on. */
function edgeWalkingArea(tile: Tile, outline: Polygon): void {
  const { roads } = tile.site;
  const takenAt = (side: Polygon, left: number): number => {
    const [a, b] = pathThrough(side);
    const [x, y, z] = beside(stationBetween(a, b, 0.5), left);
    return roads.probe(x, y, z);
  };
  for (const side of sidesOf(outline)) {
    if (!tile.meets(side, KERB_WIDTH + GUTTER_WIDTH)) continue;
    const outside = takenAt(side, -0.15);
    if (takenAt(side, 0.05) & RAISED && !(outside & RAISED)) layKerb(tile, pathThrough(side), 0, -1, outside !== 0);
  }
}

export function layJunction(tile: Tile, junction: Junction): void {
  const { roads } = tile.site;
  const { network } = roads;
  layPatches(tile, roads.junctionPatches(junction));
  for (const link of roads.linksThrough(junction).filter(({ direction }) => direction !== "t")) {
    const [from, to] = [network.lanes[link.from], network.lanes[link.to]];
    if (hasRails(network, from) && hasRails(network, to))
      layTrack(tile, roads.pathOfLink(link), roads.use(from), from.width);
  }
  if (tile.detail < Detail.street) return;
  for (const edge of roads.edgesAt(junction, "walkingArea"))
    edgeWalkingArea(tile, ringOf(network.lanes[edge.lanes[0]].shape));
}

export function layBorder(tile: Tile, border: Border): void {
  const { path, footway, setting } = border;
  guardEdge(tile, border);
  if (setting === "country" || setting === "motorway") {
    tile.spread(Coat.shoulder, strip(path, 0, 1.3), GRAVEL);
    tile.spread(Coat.asphalt, strip(path, -0.1, 0.5), ASPHALT);
    carry(tile, strip(path, 0, 1.3));
  }
  if (footway === 0) return;
  layRaised(tile, Coat.pavement, strip(path, 0, footway, KERB_HEIGHT), SLABS);
  carry(tile, strip(path, 0, footway));
  layKerb(tile, path, 0, -1, true);
  if (tile.detail === Detail.ornate) tile.lay(Coat.kerbFace, curtain(path, footway, 1, -0.02, KERB_HEIGHT), KERBSTONE);
}

/** Paves the gap between a footway and the houses that stand close behind it. */
export function layForecourts(tile: Tile, { path, footway, paved }: Border): void {
  if (footway === 0 && !paved) return;
  const isFronted = (quad: Polygon): boolean => {
    if (!tile.meets(quad)) return false;
    const [x, y] = middleOf(quad);
    return tile.site.built(x, y, undefined, 2.5) !== 0;
  };
  tile.lay(Coat.apron, strip(subdivided(path, 6), footway, footway + 4).filter(isFronted), SETTS);
}

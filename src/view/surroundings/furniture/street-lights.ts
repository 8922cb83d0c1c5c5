import type { Edge } from "../../../model/network/network.ts";
import { Detail } from "../../presets.ts";
import { kerbSide } from "../map/lane-use.ts";
import type { Tile } from "../map/tile.ts";
import { Finish } from "../mesh/builder.ts";
import { IRON } from "../mesh/looks.ts";
import { lengthOf, moved, pointFrom, type Spot } from "../mesh/path.ts";
import { box, footprint, plain, post, tube } from "../mesh/solids.ts";
import { kerbSpot, mayOwnKerbSpot } from "./kerbside.ts";

const SPACING = 36;
/** Metres from a junction to the lamp that lights it. */
const FIRST = 2;
const HEIGHT = 6.8;
const OVERHANG = 1.5;

/** The spot faces the road. */
function erectLamp(tile: Tile, spot: Spot): void {
  const { solid, detail } = tile;
  const head = moved(spot, OVERHANG, 0, HEIGHT);
  tile.lamps.push(head);
  if (detail < Detail.street) return;
  const sides = detail === Detail.ornate ? 6 : 3;
  post(solid, spot, HEIGHT - 0.5, 0.07, sides, IRON);
  if (detail < Detail.furnished) return;
  if (detail === Detail.ornate) post(solid, spot, 1.1, 0.115, sides, IRON);
  const bend = pointFrom(spot, 0.4, 0, HEIGHT - 0.05);
  tube(solid, pointFrom(spot, 0, 0, HEIGHT - 0.52), bend, [0.055, 0.04], sides, IRON);
  tube(solid, bend, pointFrom(head, -0.2, 0, 0.08), [0.04, 0.035], sides, IRON);
  box(solid, head, 0.75, 0.3, 0.13, IRON);
  solid.polygon(footprint(moved(head, 0.05, 0, -0.02), 0.55, 0.22).toReversed(), {
    ...plain(0xfff1d6),
    finish: Finish.reflective,
  });
}

/** Lamps along the kerb of a town street. Those of its two directions alternate. */
export function erectStreetLights(tile: Tile, edge: Edge): void {
  const { roads, borders, scene } = tile.site;
  if (!scene.streetLights || borders.settingOf(edge) !== "street") return;
  const [lane] = roads.carriageway(edge);
  const length = lengthOf(roads.pathOf(lane));
  const count = length < 10 ? 0 : Math.round(length / SPACING + 0.5);
  const side = kerbSide(roads.network);
  for (let lamp = 0; lamp < count; lamp++) {
    const along = FIRST + (lamp * (length - 2 * FIRST)) / (count - 0.5);
    const spot = mayOwnKerbSpot(tile, lane, along) && kerbSpot(tile, lane, along, side);
    if (!spot || !tile.owns(spot.x, spot.y) || tile.site.built(spot.x, spot.y)) continue;
    const isUnderBridge = roads.level === undefined && [4, 7].some((up) => roads.probe(spot.x, spot.y, spot.z + up, 2));
    if (!isUnderBridge) erectLamp(tile, moved(spot, 0, 0, 0, (-side * Math.PI) / 2));
  }
}

import { type Edge, type Junction, NONE } from "../../../model/network/network.ts";
import type { Sign } from "../../../model/network/scenery.ts";
import { dutyAtEnd, isByway, kerbSide, movements } from "../map/lane-use.ts";
import { around } from "../map/lookup.ts";
import type { Tile } from "../map/tile.ts";
import { Finish } from "../mesh/builder.ts";
import { type SignFace, Texture } from "../mesh/layers.ts";
import { STEEL } from "../mesh/looks.ts";
import { lengthOf, moved, type Spot, spotAt } from "../mesh/path.ts";
import { panel, post } from "../mesh/solids.ts";
import { kerbSpot } from "./kerbside.ts";

/** Metres along the side of the square picture. */
const SIZES: Partial<Record<SignFace, number>> = {
  yield: 0.95,
  stop: 0.85,
  priority: 0.85,
  oneWayLeft: 1,
  oneWayRight: 1,
  nextTurnLeft: 1,
  nextTurnRight: 1,
  nextTurnStraight: 1,
  busStop: 0.55,
};
const USUAL_SIZE = 0.7;
const HEADROOM = 2.1;
const RIGHT_OF_WAY = ["yield", "stop", "priority"];

/** A pole with its signs, the lowest first, which face along the spot's heading. */
export function erectSign(tile: Tile, spot: Spot, faces: readonly SignFace[]): void {
  let height = HEADROOM;
  for (const face of faces) {
    const size = SIZES[face] ?? USUAL_SIZE;
    const plate = panel(moved(spot, 0.05, 0, height + size / 2), size, size);
    tile.solid.polygon(plate, { texture: Texture[face], colour: 0xffffff, finish: Finish.reflective });
    tile.solid.polygon(plate.toReversed(), { texture: Texture[face], colour: 0x9a9ea0, finish: Finish.blank });
    height += size;
  }
  post(tile.solid, spot, height - 0.2, 0.035, 5, STEEL);
}

/** The map's own signs. Those that share a place and a direction share a pole. */
export function erectMappedSigns(tile: Tile): void {
  const sharePole = (a: Sign, b: Sign): boolean =>
    Math.hypot(a.x - b.x, a.y - b.y) < 0.5 && Math.cos(a.facing - b.facing) > 0.9;
  for (const sign of tile.site.signsIn(tile.bounds).filter(({ x, y }) => tile.owns(x, y))) {
    const { x, y, facing } = sign;
    const together = tile.site.signsIn(around(x, y, 0.5)).filter((other) => sharePole(sign, other));
    if (together[0] === sign)
      erectSign(
        tile,
        { x, y, z: tile.ground.at(x, y), heading: facing },
        together.map(({ kind }) => kind),
      );
  }
}

/** A give-way or stop sign at the end of a minor road, unless the map has a sign on right of way there. */
export function erectDutySign(tile: Tile, edge: Edge): void {
  const { roads } = tile.site;
  const { network } = roads;
  const duty = isByway(edge) ? undefined : dutyAtEnd(network, edge);
  const [lane] = roads.carriageway(edge);
  if (!duty || !tile.site.mayAdd("signs") || tile.site.borders.settingOf(edge) === "byway") return;
  const spot = kerbSpot(tile, lane, Math.max(0, lengthOf(roads.pathOf(lane)) - 1.5), kerbSide(network));
  if (!spot || !tile.owns(spot.x, spot.y)) return;
  const facesUs = (sign: Sign): boolean =>
    RIGHT_OF_WAY.includes(sign.kind) && Math.cos(sign.facing - spot.heading) < -0.7;
  if (tile.site.signsIn(around(spot.x, spot.y, 25)).some(facesUs)) return;
  const entersRing = movements(network, lane).some(({ to }) => network.edges[network.lanes[to].edge].roundabout);
  const ring: SignFace[] = entersRing ? [network.leftHand ? "roundaboutClockwise" : "roundabout"] : [];
  erectSign(tile, moved(spot, 0, 0, 0, Math.PI), [...ring, duty]);
}

/** A sign at each end of a zebra, which faces the traffic on that side. */
export function erectZebraSigns(tile: Tile, junction: Junction): void {
  const { roads } = tile.site;
  const { network } = roads;
  if (!tile.site.mayAdd("signs")) return;
  for (const link of junction.links.map((at) => network.links[at])) {
    const lane = network.lanes[link.to];
    if (network.edges[lane.edge].kind !== "crossing" || link.light !== NONE || link.state !== "M") continue;
    const path = roads.pathOf(lane);
    const side = kerbSide(network);
    for (const [along, turn] of [
      [-0.6, -side],
      [lengthOf(path) + 0.6, side],
    ]) {
      const spot = moved(spotAt(path, along, (turn * lane.width) / 2), 0, 0, 0, (turn * Math.PI) / 2);
      if (tile.owns(spot.x, spot.y) && tile.site.surfaceLift(spot.x, spot.y, spot.z) > 0)
        erectSign(tile, spot, ["zebraCrossing"]);
    }
  }
}

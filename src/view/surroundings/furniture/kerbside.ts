import { isCounterflow } from "../../../model/network/barriers.ts";
import { POLE_SETBACK } from "../../../model/network/furniture.ts";
import type { Lane } from "../../../model/network/network.ts";
import { RAISED, Taken, TRAFFIC } from "../map/roads.ts";
import type { Tile } from "../map/tile.ts";
import { type Spot, spotAt } from "../mesh/path.ts";

const FURTHEST = 9;
const CLEARANCE = 0.35;

/** Whether a pole at this place along a lane may be the tile's, which is quicker to tell than where it stands. */
export function mayOwnKerbSpot(tile: Tile, lane: Lane, along: number): boolean {
  const { x, y } = spotAt(tile.site.roads.pathOf(lane), along);
  return tile.isNear(x, y, lane.width / 2 + FURTHEST);
}

/** The first place beside a lane where a pole is clear of all traffic. It faces the lane's way. */
export function kerbSpot({ site }: Tile, lane: Lane, along: number, usualSide: number): Spot | undefined {
  const { pathOf, probe, network } = site.roads;
  const side = isCounterflow(network, network.edges[lane.edge]) ? -usualSide : usualSide;
  for (let offset = lane.width / 2 + POLE_SETBACK; offset < lane.width / 2 + FURTHEST; offset += 0.3) {
    const spot = spotAt(pathOf(lane), along, side * offset);
    const traffic = probe(spot.x, spot.y, spot.z, CLEARANCE) & TRAFFIC;
    if (!traffic) return spot;
    if (traffic !== Taken.junction) continue;
    // A junction's outline takes in the pavements at its corners.
    const inner = spotAt(pathOf(lane), along, side * (offset - CLEARANCE));
    if ([spot, inner].every(({ x, y, z }) => probe(x, y, z) & RAISED)) return spot;
  }
  return undefined;
}

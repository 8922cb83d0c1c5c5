import type { Lane } from "../../../network/network.ts";
import { TRAFFIC } from "../map/roads.ts";
import { type Spot, spotAt } from "../mesh/path.ts";
import type { Tile } from "../tiles/tile.ts";

const FURTHEST = 9;

/** The first place beside a lane where a pole is clear of all traffic. It faces the lane's way. */
export function kerbSpot({ site }: Tile, lane: Lane, along: number, side: number): Spot | undefined {
  for (let offset = lane.width / 2 + 0.5; offset < lane.width / 2 + FURTHEST; offset += 0.3) {
    const spot = spotAt(site.roads.pathOf(lane), along, side * offset);
    if (!(site.roads.probe(spot.x, spot.y, spot.z, 0.35) & TRAFFIC)) return spot;
  }
  return undefined;
}

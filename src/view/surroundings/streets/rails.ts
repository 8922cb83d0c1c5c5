import { Detail } from "../../presets.ts";
import type { LaneUse } from "../map/lane-use.ts";
import { SEAM } from "../map/roads.ts";
import { Coat, type Tile } from "../map/tile.ts";
import { Texture } from "../mesh/layers.ts";
import { GRAVEL, SETTS } from "../mesh/looks.ts";
import { curtain, type Path, strip } from "../mesh/path.ts";
import { plain } from "../mesh/solids.ts";

const HALF_GAUGE = 0.75;
const SLEEPER_LENGTH = 2.6;
const RAIL_HEAD = plain(0xb9b8b6);
const GROOVE = plain(0x352f2b);

/** Rails on sleepers for a railway; for a tram, grooved rails in setts or in the street. */
export function layTrack(tile: Tile, path: Path, use: LaneUse, width: number): void {
  if (use === "tramway") tile.lay(Coat.trackBed, strip(path, -width / 2 - SEAM, width / 2 + SEAM), SETTS);
  if (use === "railway") {
    tile.spread(Coat.shoulder, strip(path, -2.3, 2.3), { ...GRAVEL, colour: 0x8d847a });
    const sleepers = { texture: Texture.sleepers, colour: 0xffffff, period: SLEEPER_LENGTH };
    tile.lay(Coat.trackBed, strip(path, -SLEEPER_LENGTH / 2, SLEEPER_LENGTH / 2), sleepers);
  }
  if (tile.detail < Detail.street) return;
  for (const rail of [-HALF_GAUGE, HALF_GAUGE]) {
    if (tile.detail >= Detail.furnished) tile.lay(Coat.rail, strip(path, rail - 0.08, rail + 0.08), GROOVE);
    const height = use === "railway" ? 0.06 : 0;
    if (height > 0 && tile.detail >= Detail.furnished) {
      for (const side of [-1, 1]) tile.lay(Coat.rail, curtain(path, rail + side * 0.035, side, 0, height), GROOVE);
    }
    tile.lay(Coat.rail, strip(path, rail - 0.035, rail + 0.035, height), RAIL_HEAD);
  }
}

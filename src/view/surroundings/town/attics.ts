import type { Tile } from "../map/tile.ts";
import { textured } from "../mesh/builder.ts";
import { Texture } from "../mesh/layers.ts";
import { moved, pointFrom } from "../mesh/path.ts";
import { between, type Corner, contains, distance, leftOf, type Polygon, sidesOf } from "../mesh/polygon.ts";
import { box, panel, plain, wall } from "../mesh/solids.ts";
import type { Style } from "./style.ts";

/** The storey that windows in a roof count as. */
const ATTIC = 40;

/** A window in the middle of a gable that is high enough for one. */
export function glazeGable(tile: Tile, a: Corner, b: Corner, heightAt: (corner: Corner) => number, style: Style): void {
  const share = 1.1 / distance(a, b);
  const [from, to] = [between(a, b, 0.5 - share), between(a, b, 0.5 + share)];
  if (share > 0.3 || Math.min(heightAt(from), heightAt(to)) < a[2] + 2.4) return;
  const [x, y] = leftOf(a, b);
  const proud = ([cornerX, cornerY]: Corner): Corner => [cornerX - x * 0.03, cornerY - y * 0.03, 0];
  tile.solid.polygon(textured(wall(proud(from), proud(to), a[2], a[2] + 2.4), 1, 1, 0, ATTIC), style.windows);
}

/** A row of dormers in each long slope, wherever the roof runs on behind them. */
export function addDormers(
  tile: Tile,
  ring: Polygon,
  slopes: readonly { x: number; y: number }[],
  heightAt: (corner: Corner) => number,
  style: Style,
): void {
  for (const [a, b] of sidesOf(ring)) {
    const [x, y] = leftOf(a, b);
    const count = slopes.some((slope) => slope.x * x + slope.y * y > 0.99) ? Math.floor(distance(a, b) / 4.5) : 0;
    for (let dormer = 0; dormer < count; dormer++) {
      const [eavesX, eavesY] = between(a, b, (dormer + 0.5) / count);
      const front = { x: eavesX + x * 0.8, y: eavesY + y * 0.8, z: 0, heading: Math.atan2(-y, -x) };
      front.z = heightAt([front.x, front.y]);
      const isBacked = [-1, 1]
        .map((left) => pointFrom(front, -2.4, left))
        .every((back) => heightAt(back) > front.z + 1.55 && contains(ring, back[0], back[1]));
      if (!isBacked) continue;
      box(tile.solid, moved(front, -1.22, 0), 2.4, 1.5, 1.5, style.wall);
      box(tile.solid, moved(front, -1.1, 0, 1.5), 2.6, 1.8, 0.1, plain(0x66686c));
      const pane = textured(panel(moved(front, 0, 0, 0.82), 1.4, 1.3), 0.56, 0.58, dormer + 0.22, ATTIC + 0.25);
      tile.solid.polygon(pane, { ...style.windows, texture: Texture.casement });
    }
  }
}

import { FULL_TURN } from "../../../base/geometry/angles.ts";
import type { Random } from "../../../base/random.ts";
import { Detail } from "../../presets.ts";
import { chanceAt, pick } from "../map/chance.ts";
import type { Tile } from "../map/tile.ts";
import { Finish, type Look } from "../mesh/builder.ts";
import { Texture } from "../mesh/layers.ts";
import { beside, curtain, type Path, strip } from "../mesh/path.ts";
import type { Corner } from "../mesh/polygon.ts";
import { shaded, tube, wall } from "../mesh/solids.ts";

const BARK: Look = { texture: Texture.bark, colour: 0x8b7d6c };
const LEAF_COLOURS = [0x7fa045, 0x6f9540, 0x86a24c, 0x628a42, 0x7a9c50, 0x90a34e];
/** Clumps in a broad crown, by detail. */
const CLUMPS = [5, 7, 20, 54];

/** Leaf clumps over an ellipsoid. The fewer there are, the larger they grow, so that the outline stays. */
function growCrown(tile: Tile, random: Random, centre: Corner, radius: number, rise: number, count: number): void {
  const colour = pick(random, LEAF_COLOURS);
  const size = Math.min(0.8, 1.75 / count ** 0.4);
  const turn = random() * FULL_TURN;
  for (let clump = 0; clump < count; clump++) {
    const up = 1 - (1.85 * (clump + 0.5)) / count;
    const angle = turn + clump * 2.4;
    const x = Math.cos(angle) * Math.sqrt(1 - up * up);
    const y = Math.sin(angle) * Math.sqrt(1 - up * up);
    const lobe = 0.2 * Math.sin(3 * angle + 4 * up) * Math.cos(turn + 3 * up);
    const out = (1.12 - size * 0.75) * (0.68 + lobe + random() * 0.42);
    const look = {
      texture: Texture.leaves,
      colour: shaded(colour, 0.86 + up * 0.14 + random() * 0.18),
      finish: Finish.foliage,
      variant: random() * 255,
    };
    const place = [centre[0] + x * out * radius, centre[1] + y * out * radius, centre[2] + up * out * rise];
    tile.solid.clump(place, size * Math.sqrt(radius * rise), [x, y, up + 0.45], look);
  }
}

/** Tufts in a spiral over a cone. */
function growConifer(tile: Tile, random: Random, [x, y, z]: Corner, height: number, count: number): void {
  const colour = shaded(0x587e50, 0.85 + random() * 0.3);
  const size = Math.min(1, 2.3 / count ** 0.4);
  for (let tuft = 0; tuft < count; tuft++) {
    const girth = ((tuft + 0.3) / count) ** 0.7;
    const radius = height * (0.03 + 0.2 * girth);
    const [outX, outY] = [Math.cos(tuft * 2.4), Math.sin(tuft * 2.4)];
    const out = radius * (1 - size);
    const look = {
      texture: Texture.needles,
      colour: shaded(colour, 1.1 - girth * 0.3 + random() * 0.12),
      finish: Finish.foliage,
      variant: random() * 255,
    };
    tile.solid.clump(
      [x + outX * out, y + outY * out, z + height * (1 - 0.78 * girth)],
      radius * size + height * 0.035,
      [outX * (1.3 - size), outY * (1.3 - size), 0.7],
      look,
    );
  }
}

export function growTree(tile: Tile, x: number, y: number, height: number, coniferShare = 0): void {
  const random = chanceAt(tile.site.scene.seed, x, y);
  const z = tile.ground.at(x, y);
  const count = Math.max(3, Math.round(CLUMPS[tile.detail] * tile.foliage));
  const sides = count > 20 ? 6 : 3;
  const girth = height * 0.02;
  const isConifer = random() < coniferShare;
  const radius = height * (0.27 + random() * 0.08);
  const fork = [x, y, z + height * 0.42];
  if (tile.detail > Detail.outline) tube(tile.solid, [x, y, z - 0.3], fork, [girth * 1.2, girth * 0.75], sides, BARK);
  if (isConifer) {
    growConifer(tile, random, [x, y, z], height, Math.max(count, 5));
    return;
  }
  growCrown(tile, random, [x, y, z + height * 0.65], radius, height * 0.35, count);
  for (let limb = 0; limb < 4 && count > 20; limb++) {
    const angle = (limb + random()) * (FULL_TURN / 4);
    const tip = [x + Math.cos(angle) * radius * 0.6, y + Math.sin(angle) * radius * 0.6, z + height * 0.68];
    tube(tile.solid, [x, y, z + height * (0.3 + limb * 0.03)], tip, [girth * 0.55, girth * 0.15], 4, BARK);
  }
}

export function growBush(tile: Tile, x: number, y: number, radius: number): void {
  const count = Math.max(3, Math.round(CLUMPS[tile.detail] * tile.foliage * 0.2));
  growCrown(
    tile,
    chanceAt(tile.site.scene.seed, x, y),
    [x, y, tile.ground.at(x, y) + radius * 0.55],
    radius,
    radius * 0.8,
    count,
  );
}

/** A clipped hedge whose near side runs at an offset to the left of a path. */
export function growHedge(tile: Tile, path: Path, offset: number, height: number): void {
  const look = { texture: Texture.hedge, colour: 0x86a658, period: 1.5 };
  const far = offset + 0.65;
  const [first, last] = [path[0], path[path.length - 1]];
  const ends = [
    wall(beside(first, far), beside(first, offset), first.z - 0.2, first.z + height),
    wall(beside(last, offset), beside(last, far), last.z - 0.2, last.z + height),
  ];
  tile.erect(
    [
      ...curtain(path, offset, -1, -0.2, height),
      ...curtain(path, far, 1, -0.2, height),
      ...strip(path, offset, far, height),
      ...ends,
    ],
    look,
  );
}

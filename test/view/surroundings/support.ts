import { sceneOf } from "../../../src/model/frames/scene.ts";
import { PRESETS } from "../../../src/view/presets.ts";
import { Site } from "../../../src/view/surroundings/map/site.ts";
import { PLACE_STRIDE, TRAIT_STRIDE } from "../../../src/view/surroundings/mesh/builder.ts";
import { buildTile } from "../../../src/view/surroundings/tiles/build-tile.ts";
import { sharedPath } from "../../support/needs.ts";
import { load } from "../../support/scenarios.ts";

export const siteOf = async (nameOrPath) => new Site(sceneOf(await load(nameOrPath)));
export const edgeCase = (name) => siteOf(sharedPath("corpus/edge-cases", name, `${name}.sumocfg`));

export function finished(steps) {
  for (let next = steps.next(); ; next = steps.next()) if (next.done) return next.value;
}

/** The smallest tiles that cover a rectangle. */
export function tilesOver(site, minX, minY, maxX, maxY) {
  const tiles = [];
  for (let column = Math.floor(minX / 96); column * 96 < maxX; column++) {
    for (let row = Math.floor(minY / 96); row * 96 < maxY; row++) {
      tiles.push(finished(buildTile(site, { level: 0, column, row }, PRESETS.high)));
    }
  }
  return tiles;
}

/** The triangles of the tiles' `solid` or `flat` meshes in the order of drawing, in world coordinates. */
export function trianglesOf(tiles, mesh) {
  return tiles.flatMap((tile) => {
    const { places, traits, indices } = tile[mesh].finish();
    const corner = (at) => [
      places[at * PLACE_STRIDE] + tile.bounds.minX,
      places[at * PLACE_STRIDE + 1] + tile.bounds.minY,
      places[at * PLACE_STRIDE + 2],
    ];
    return Array.from({ length: indices.length / 3 }, (_, at) => {
      const vertices = [...indices.subarray(at * 3, at * 3 + 3)];
      const trait = vertices[0] * TRAIT_STRIDE;
      const normal = [...new Int8Array(traits.slice(trait, trait + 3).buffer)].map((value) => value / 127);
      return { corners: vertices.map(corner), normal, texture: traits[trait + 8] };
    });
  });
}

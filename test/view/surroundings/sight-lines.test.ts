import { expect, it } from "vitest";
import { sceneOf } from "../../../src/model/frames/scene.ts";
import { Site } from "../../../src/view/surroundings/map/site.ts";
import { Texture } from "../../../src/view/surroundings/mesh/layers.ts";
import { loadTexts } from "../../support/scenarios.ts";
import { tilesOver, trianglesOf } from "./support.ts";

const ROADS = `version: 1
roads: [{ id: main, points: [[0, 90], [190, 90]], priority: 1 }, { id: side, points: [[90, 0], [90, 190]] }]`;
const KINDS = {
  buildings: [Texture.roofTiles, Texture.plaster, Texture.brick],
  trees: [Texture.leaves, Texture.needles, Texture.hedge],
  signs: [Texture.yield],
};

async function kindsDrawn(scenery) {
  const site = new Site(sceneOf(await loadTexts({ "a.yaml": `${ROADS}\nscenery: ${scenery}` })));
  const textures = new Set(trianglesOf(tilesOver(site, 0, 0, 190, 190), "solid").map(({ texture }) => texture));
  return Object.keys(KINDS).filter((kind) => KINDS[kind].some((texture) => textures.has(texture)));
}

it.each([
  ["{ fill: true }", ["buildings", "trees", "signs"]],
  ["{ fill: false }", []],
  ["{ fill: false, buildings: [{ at: [40, 106] }] }", ["buildings"]],
  ["{ fill: { buildings: false } }", ["trees", "signs"]],
  ["{ fill: { trees: false, signs: false } }", ["buildings"]],
  [
    "{ fill: { buildings: false }, areas: [{ cover: forest, trees: 0, outline: [[-50, -50], [250, -50], [250, 250], [-50, 250]] }] }",
    ["signs"],
  ],
])("adds nothing to the picture that %s leaves out", async (scenery, kinds) => {
  expect(await kindsDrawn(scenery)).toEqual(kinds);
});

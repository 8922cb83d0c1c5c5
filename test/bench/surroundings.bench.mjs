// Prints the CPU time that building the picture's tiles takes, for the town or for the file given.
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { importSource } from "./support.mjs";

const contents = `
  export { memoryFiles } from "./src/base/files/file-source.ts";
  export { sceneOf } from "./src/model/frames/scene.ts";
  export { loadScenario } from "./src/load/scenario/load.ts";
  export { Site } from "./src/view/surroundings/map/site.ts";
  export { PRESETS } from "./src/view/presets.ts";
  export { buildTile } from "./src/view/surroundings/tiles/build-tile.ts";
  export { wantedSquares } from "./src/view/surroundings/tiles/tiling.ts";`;
const { buildTile, loadScenario, memoryFiles, PRESETS, Site, sceneOf, wantedSquares } = await importSource(contents);

const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
const entry = process.argv[2] ?? "scenarios/town.scenario.yaml";
const beside = readdirSync(dirname(entry), { withFileTypes: true }).filter((file) => file.isFile());
const files = memoryFiles(
  Object.fromEntries(beside.map(({ name }) => [name, readFileSync(resolve(dirname(entry), name))])),
);
const scene = sceneOf(await loadScenario({ files, entry: basename(entry) }));
const rows = {};
for (const [quality, preset] of Object.entries(PRESETS)) {
  const start = cpuMs();
  const site = new Site(scene);
  const indexed = cpuMs();
  const squares = wantedSquares(
    { ...scene.start, height: 2, aheadX: 0, aheadY: 0, acuity: preset.acuity },
    preset.range,
  );
  const steps = [];
  let triangles = 0;
  for (const square of squares) {
    const building = buildTile(site, square, preset);
    for (let next = {}; !next.done; ) {
      const before = performance.now();
      next = building.next();
      steps.push(performance.now() - before);
      if (next.done)
        triangles += (next.value.solid.finish().indices.length + next.value.flat.finish().indices.length) / 3;
    }
  }
  rows[quality] = {
    "index, ms": Math.round(indexed - start),
    tiles: squares.length,
    "all tiles, ms": Math.round(cpuMs() - indexed),
    "steps over 2 ms": `${steps.filter((ms) => ms > 2).length} of ${steps.length}`,
    "triangles all round": triangles,
  };
}
console.table(rows);

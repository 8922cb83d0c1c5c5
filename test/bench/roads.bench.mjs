// Prints the CPU time to build grids of curved roads, and to fill them with scenery.
import { importSource } from "./support.mjs";

const { buildNetwork, buildScenery } = await importSource(`
  export { buildNetwork } from "./src/load/roads/build-network.ts";
  export { buildScenery } from "./src/load/roads/scenery/build-scenery.ts";`);

const BLOCK = 120;

function grid(size) {
  const line = (row) => Array.from({ length: size }, (_, at) => [at * BLOCK, row * BLOCK + 8 * Math.sin(at + row)]);
  return Array.from({ length: size }, (_, row) => [
    { id: `street${row}`, points: line(row) },
    { id: `avenue${row}`, points: line(row).map(([x, y]) => [y, x]), bikeLane: true },
  ]).flat();
}

function timed(work) {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [result, Math.round((user + system) / 1000)];
}

const rows = [8, 16, 32].map((size) => {
  const [map, networkMs] = timed(() => buildNetwork({ roads: grid(size) }, []));
  const [scenery, sceneryMs] = timed(() => buildScenery(undefined, map, 1, []));
  return { junctions: map.network.junctions.length, networkMs, buildings: scenery.buildings.length, sceneryMs };
});
console.table(rows);

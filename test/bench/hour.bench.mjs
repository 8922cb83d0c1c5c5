// The memory in use over one simulated hour of each scenario given (default: town), with the autopilot riding.
//   node --expose-gc test/bench/hour.bench.mjs [SCENARIO...]
import { loadSimulation } from "../../dist/library.js";

for (const scenario of process.argv.length > 2 ? process.argv.slice(2) : ["town"]) {
  const simulation = await loadSimulation(scenario, { autopilot: true });
  const megabytes = [];
  let removed = 0;
  for (let minutes = 10; minutes <= 60; minutes += 10) {
    removed += simulation.step(600).filter(({ type }) => type === "teleport").length;
    gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    megabytes.push(((heapUsed + arrayBuffers) / 2 ** 20).toFixed(1));
  }
  console.log(`${scenario}: ${megabytes.join(", ")} MB, every ten minutes; ${removed} removed as stuck`);
}

import { diskFiles } from "../../src/app/node/process/disk-files.ts";
import { findBundled } from "../../src/app/ride/bundled.ts";
import { Simulation } from "../../src/app/ride/simulation.ts";
import { memoryFiles } from "../../src/base/files/file-source.ts";
import { toTicks } from "../../src/base/time.ts";
import { loadScenario } from "../../src/load/scenario/load.ts";

/** A bundled scenario by name, or a file on disk. */
export const load = (nameOrPath, overrides = {}) =>
  loadScenario({ ...(findBundled(nameOrPath) ?? { files: diskFiles, entry: nameOrPath }), ...overrides });

/** A scenario from `{path: text or bytes}`. The first is its entry. */
export function loadTexts(texts, overrides = {}) {
  const bytes = Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]);
  return loadScenario({ files: memoryFiles(Object.fromEntries(bytes)), entry: Object.keys(texts)[0], ...overrides });
}

export const startSimulation = (scenario, settings = {}) =>
  new Simulation(scenario, { posesWanted: true, ...settings }).start();

/** Steps for `seconds`, and returns the events. */
export function advance(simulation, seconds, afterTick = (_world) => {}) {
  const events = [];
  for (let tick = toTicks(seconds); tick > 0; tick--) {
    simulation.step();
    events.push(...simulation.world.events);
    afterTick(simulation.world);
  }
  return events;
}

import { loadScenario } from "../src/load/scenario/load.ts";

/** The start-up loop's one system. It waits for files, so it runs before there is a world. */
export const networkImport = { name: "network-import", run: loadScenario };

import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** esbuild begins each module with a comment that gives its path. */
const MODULE_START = /^(?=\/\/ \S+$)/m;
const OWN_MODULE = /^\/\/ (src|systems)\//;
const LEADING_SPREAD = /(?<!\$)\{(\s+)\.\.\.(?=[\w(!])/g;

/**
 * Node 20's V8 gives every single object made by `{ ...a, more }` a hidden class of its own, unless the spread is not the
 * first thing in it. Each new world and scenario then discards all compiled code, which made the rides of a sweep three
 * times as slow. A spread of `null` before it adds nothing.
 */
export async function shareShapesOfSpreads(folder) {
  for (const name of (await readdir(folder)).filter((name) => name.endsWith(".js"))) {
    const modules = (await readFile(join(folder, name), "utf8")).split(MODULE_START);
    const changed = modules.map((code) =>
      OWN_MODULE.test(code) ? code.replace(LEADING_SPREAD, "{$1...null, ...") : code,
    );
    await writeFile(join(folder, name), changed.join(""));
  }
}

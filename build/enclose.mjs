import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

const IMPORT = /^import (?:([\w$*{},\s]+) from )?"([^"\n]+)";/gm;
const EXPORT = /^export (\{\n[^}]*\});$/m;
const ONLY_IN_MODULES = /\bimport(\(|\.meta\b)/g;

/** Each of `{ a, b as c }` as its name before and after the `as`. */
function namesIn(list) {
  const items = list.slice(1, -1).split(",");
  return items.map((item) => item.trim().split(" ")).map((words) => [words[0], words.at(-1)]);
}

/** A chunk's code as a script, and the module that hands it its imports and exports what it returns. */
function enclose(chunk, scriptName) {
  if (chunk.includes("= __esm(")) throw new Error("A chunk starts a module lazily, and so changes what it exports");
  const imports = [...chunk.matchAll(IMPORT)];
  const taken = imports.flatMap(([, list]) => (list ? namesIn(list) : [])).map(([, local]) => local);
  const given = namesIn(chunk.match(EXPORT)[1]);
  const body = chunk.replace(EXPORT, "").replace(IMPORT, "").replace(ONLY_IN_MODULES, "$$import$1");
  const script = `"use strict"; (function (${["$import", ...taken]}) {${body}
return [${given.map(([local]) => local)}];
})
`;
  const shell = `${imports.map(([statement]) => statement).join("\n")}
import { runScript } from "./code-cache.js";
const $import = Object.assign((name) => import(name), { meta: import.meta });
const [${given.map((_, at) => `$${at}`)}] = runScript("${scriptName}")(${["$import", ...taken]});
export { ${given.map(([, name], at) => `$${at} as ${name}`)} };
`;
  return { script, shell };
}

/**
 * Puts the code of each shared chunk into a function. V8 takes a module's variables, imports and exports to be changeable,
 * and looks them up on every use; those of a function it compiles in. That takes a tenth off a simulation's time.
 * No module may therefore export a variable that changes. The function is a script of its own, whose compiled code can be kept.
 */
export async function encloseChunks(folder) {
  for (const name of await readdir(folder)) {
    const chunk = name.startsWith("chunk-") ? await readFile(join(folder, name), "utf8") : "";
    if (!EXPORT.test(chunk)) continue;
    const scriptName = name.replace("chunk-", "script-");
    const { script, shell } = enclose(chunk, scriptName);
    await Promise.all([writeFile(join(folder, scriptName), script), writeFile(join(folder, name), shell)]);
  }
}

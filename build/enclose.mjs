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

/** A module's code as a function, and the module that hands `callee` its imports and exports what it returns. */
function enclose(module) {
  if (module.includes("= __esm(")) throw new Error("A chunk starts a module lazily, and so changes what it exports");
  const imports = [...module.matchAll(IMPORT)];
  const taken = imports.flatMap(([, list]) => (list ? namesIn(list) : [])).map(([, local]) => local);
  const given = namesIn(module.match(EXPORT)[1]);
  return {
    code: `(function (${taken}) {${module.replace(EXPORT, "").replace(IMPORT, "")}
return [${given.map(([local]) => local)}];
})`,
    moduleAround: (callee) => `${imports.map(([statement]) => statement).join("\n")}
const [${given.map((_, at) => `$${at}`)}] = ${callee}(${taken});
export { ${given.map(([, name], at) => `$${at} as ${name}`)} };
`,
  };
}

/** The function is a script of its own, whose compiled code can be kept. */
function asScript(name, { code, moduleAround }) {
  const scriptName = name.replace("chunk-", "script-");
  const $import = "Object.assign((name) => import(name), { meta: import.meta })";
  return {
    [scriptName]: `"use strict"; ($import) => ${code.replace(ONLY_IN_MODULES, "$$import$1")}`,
    [name]: `import { runScript } from "./code-cache.js";\n${moduleAround(`runScript("${scriptName}")(${$import})`)}`,
  };
}

/** The function stays in its module, so that a user's bundler finds it. */
function inPlace(name, { code, moduleAround }) {
  return { [name]: moduleAround(code) };
}

/**
 * Puts the code of the library and of each shared chunk into a function. V8 takes a module's variables, imports and exports to be
 * changeable, and looks them up on every use; those of a function it compiles in. That takes a tenth off a simulation's time.
 * No module may therefore export a variable that changes.
 */
export async function encloseChunks(folder) {
  for (const name of (await readdir(folder)).filter((name) => /^(chunk-|library)/.test(name))) {
    const module = await readFile(join(folder, name), "utf8");
    if (!EXPORT.test(module)) continue;
    const files = (name.startsWith("chunk-") ? asScript : inPlace)(name, enclose(module));
    for (const [file, text] of Object.entries(files)) await writeFile(join(folder, file), text);
  }
}

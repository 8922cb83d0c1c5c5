import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

const IMPORT = /^import (?:([\w$*{},\s]+) from )?"([^"\n]+)";/gm;
const EXPORT = /^export (\{\n[^}]*\});$/m;

/** Each of `{ a, b as c }` as its name before and after the `as`. */
function namesIn(list) {
  const items = list.slice(1, -1).split(",");
  return items.map((item) => item.trim().split(" ")).map((words) => [words[0], words.at(-1)]);
}

function enclose(chunk) {
  const exported = chunk.match(EXPORT);
  if (!exported) return chunk;
  if (chunk.includes("= __esm(")) throw new Error("A chunk starts a module lazily, and so changes what it exports");
  const imports = [...chunk.matchAll(IMPORT)];
  const taken = imports.flatMap(([, list, from]) => (list && from.startsWith("./") ? namesIn(list) : []));
  const parameters = taken.map(([, local]) => local);
  const given = namesIn(exported[1]);
  return `${imports.map(([statement]) => statement).join("\n")}
const [${given.map((_, at) => `$${at}`)}] = ((${parameters}) => {${chunk.replace(EXPORT, "").replace(IMPORT, "")}
return [${given.map(([local]) => local)}];
})(${parameters});
export { ${given.map(([, name], at) => `$${at} as ${name}`)} };
`;
}

/**
 * Puts the code of each shared chunk into a function. V8 takes a module's variables, imports and exports to be changeable,
 * and looks them up on every use; those of a function it compiles in. That takes a tenth off a simulation's time.
 * No module may therefore export a variable that changes.
 */
export async function encloseChunks(folder) {
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    if (name.startsWith("chunk-")) await writeFile(path, enclose(await readFile(path, "utf8")));
  }
}

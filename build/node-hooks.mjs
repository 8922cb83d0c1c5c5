// Module hooks with which Node loads the source itself in tests. Through Vitest's runner every use of an imported name
// is a call of a getter, which slows the simulation's loops severalfold.
import { readFile } from "node:fs/promises";
import { transform } from "esbuild";
import { generatedModules, sourceOfGenerated } from "./modules.mjs";

const tsconfigRaw = await readFile(new URL("../tsconfig.json", import.meta.url), "utf8");

export function resolve(specifier, context, next) {
  return specifier in generatedModules ? { url: specifier, shortCircuit: true } : next(specifier, context);
}

export async function load(url, context, next) {
  if (url in generatedModules) return { format: "module", source: sourceOfGenerated(url), shortCircuit: true };
  if (!url.endsWith(".ts")) return next(url, context);
  const { code } = await transform(await readFile(new URL(url), "utf8"), {
    loader: "ts",
    target: "node20",
    sourcefile: url,
    sourcemap: "inline",
    tsconfigRaw,
  });
  return { format: "module", source: code, shortCircuit: true };
}

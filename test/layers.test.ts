// Biome holds the layers, and refuses a circle of files. It has no rule for folders.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "pathe";
import { expect, it } from "vitest";

const SOURCES = ["src", "systems", "components"].flatMap((root) =>
  readdirSync(root, { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => ({ folder: dirname(join(root, name)), text: readFileSync(join(root, name), "utf8") })),
);

/** A folder deeper than `depth` counts as the one that holds it. */
function importsByFolder(depth) {
  const cut = (folder) => folder.split("/").slice(0, depth).join("/");
  const imports = new Map();
  for (const { folder, text } of SOURCES) {
    const paths = text.matchAll(/(?:from |import\()"(\.[^"]+)"/g);
    const others = Array.from(paths, ([, path]) => cut(dirname(join(folder, path))));
    imports.set(cut(folder), new Set([...(imports.get(cut(folder)) ?? []), ...others]));
    imports.get(cut(folder)).delete(cut(folder));
  }
  return imports;
}

it.each([3, 4, 5, 6])("no folder leads back to itself through its imports, at depth %i", (depth) => {
  const imports = importsByFolder(depth);
  const inCircles = [...imports.keys()].filter((folder) => {
    const reached = new Set(imports.get(folder));
    for (const other of reached) for (const next of imports.get(other)) reached.add(next);
    return reached.has(folder);
  });
  expect(imports.get("systems")).toContain("src/sim/traffic");
  expect(inCircles).toEqual([]);
});

// Biome holds the layers, and refuses a circle of files. It has no rule for folders.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "pathe";
import { expect, it } from "vitest";

function importsByFolder() {
  const imports = new Map();
  for (const root of ["src", "systems", "components"]) {
    for (const name of readdirSync(root, { recursive: true }).filter((file) => file.endsWith(".ts"))) {
      const folder = dirname(join(root, name));
      const paths = readFileSync(join(root, name), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g);
      const others = Array.from(paths, ([, path]) => dirname(join(folder, path))).filter((other) => other !== folder);
      imports.set(folder, new Set([...(imports.get(folder) ?? []), ...others]));
    }
  }
  return imports;
}

it("no folder leads back to itself through its imports, at any depth", () => {
  const imports = importsByFolder();
  const inCircles = [...imports.keys()].filter((folder) => {
    const reached = new Set(imports.get(folder));
    for (const other of reached) for (const next of imports.get(other)) reached.add(next);
    return reached.has(folder);
  });
  expect(imports.get("systems")).toContain("src/sim/traffic/booking");
  expect(inCircles).toEqual([]);
});

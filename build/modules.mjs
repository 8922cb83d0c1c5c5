import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

function scenarioTexts() {
  const folder = join(root, "scenarios");
  const paths = readdirSync(folder, { recursive: true }).filter((path) => /\.(ya?ml|xml|sumocfg)$/.test(path));
  return Object.fromEntries(
    paths.sort().map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]),
  );
}

/** The values of the `kerbside:` modules that the build and the tests both supply. */
export const generatedModules = {
  "kerbside:scenarios": scenarioTexts,
  "kerbside:version": () => JSON.parse(readFileSync(join(root, "package.json"), "utf8")).version,
};

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";

const root = fileURLToPath(new URL("..", import.meta.url));

function scenarioTexts() {
  const folder = join(root, "scenarios");
  const paths = readdirSync(folder, { recursive: true }).filter((path) => /\.(ya?ml|xml|sumocfg)$/.test(path));
  return Object.fromEntries(
    paths.sort().map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]),
  );
}

/** Read here, so that no start of the game has to parse the scenarios that it does not ride. */
function scenarioMenu() {
  return Object.entries(scenarioTexts()).flatMap(([path, text]) => {
    const [, id] = /^([^/]+)\.scenario\.yaml$/.exec(path) ?? [];
    if (!id) return [];
    const { name, description } = parse(text);
    return [{ id, title: name ?? id, description: description ?? "" }];
  });
}

/** The values of the `kerbside:` modules that the build and the tests both supply. */
export const generatedModules = {
  "kerbside:scenarios": scenarioTexts,
  "kerbside:menu": scenarioMenu,
  "kerbside:version": () => JSON.parse(readFileSync(join(root, "package.json"), "utf8")).version,
};

export function sourceOfGenerated(name) {
  return `export default ${JSON.stringify(generatedModules[name]())};`;
}

/** For esbuild. */
export const generatingPlugin = {
  name: "generated-modules",
  setup(bundler) {
    bundler.onResolve({ filter: /^kerbside:/ }, ({ path }) => ({ path, namespace: "generated" }));
    bundler.onLoad({ filter: /./, namespace: "generated" }, ({ path }) => ({ contents: sourceOfGenerated(path) }));
  },
};

// What users' scripts and programs rely on. A release may add to surface.txt, and never change or remove a line.
// Scenario keys are pinned in scenario.schema.json, and the columns of tables in test/app/commands/analyze.test.ts.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, it } from "vitest";
import * as library from "../dist/library.js";
import { SETTING_KEYS } from "../src/links/evi/settings.ts";
import { builtInTypes } from "../src/sim/robots/devices/registry.ts";
import { yardFile } from "./sim/robots/yard.ts";
import { runCli, scratchFolder } from "./support/cli.ts";

const found = (text, pattern) => Array.from(text.matchAll(pattern), ([, name]) => name);
const linesOf = (title, names) => names.toSorted().map((name) => `${title} ${name}`);

async function commandLines() {
  const commands = found((await runCli(["--help"])).stdout, /^ {2}(?!help)([a-z]+) /gm);
  const lines = [];
  for (const command of commands.sort()) {
    const { stdout } = await runCli([command, "--help"]);
    lines.push(...linesOf(`kerbside ${command}`, found(stdout, /^ {2}((?:-\w, )?--(?!help)[\w-]+)/gm)));
  }
  return [...lines, ...linesOf("evi.ini", SETTING_KEYS)];
}

function libraryLines(simulation) {
  const manifest = JSON.parse(readFileSync("package.json", "utf8"));
  const declarations = readFileSync("types/app/library.d.ts", "utf8");
  const passedOn = found(declarations, /^export type \{(.*)\}/gm).flatMap((list) => list.match(/\w+/g));
  return [
    ...linesOf("package", [...Object.keys(manifest.bin), ...Object.keys(manifest.exports)]),
    ...linesOf("export", Object.keys(library)),
    ...linesOf("export type", [...passedOn, ...found(declarations, /^export interface (\w+)/gm)]),
    ...linesOf("Simulation", Object.keys(simulation)),
    ...linesOf("RoadUserState", Object.keys(simulation.roadUser("bike"))),
  ];
}

/** A failed call lists what there is instead. */
function offeredBy(simulation, component) {
  try {
    return simulation.call(component, "?");
  } catch ({ message }) {
    return message.split(/; (?:there are|it has) /)[1].split(", ");
  }
}

function robotLines(simulation) {
  const services = offeredBy(simulation, "?").flatMap((name) =>
    linesOf(`service ${name}`, offeredBy(simulation, name)),
  );
  const parts = Object.entries(builtInTypes()).flatMap(([kind, types]) =>
    [...types].map(([name, { properties }]) => [kind, name, ...Object.keys(properties.parse({}))].join(" ")),
  );
  return [...services.sort(), ...parts.sort()];
}

it("a program that uses the library can be bundled into one file", async () => {
  const outfile = join(scratchFolder(), "program.mjs");
  const contents = `import { loadSimulation } from "./dist/library.js";
    console.log((await loadSimulation("close-pass")).systems[0]);`;
  await build({ stdin: { contents, resolveDir: "." }, bundle: true, platform: "node", format: "esm", outfile });
  expect(execFileSync(process.execPath, [outfile], { encoding: "utf8" })).toBe("clock\n");
});

it("commands, options, exports and services are those that were released", async () => {
  const simulation = await library.loadSimulation(yardFile());
  const lines = [...(await commandLines()), ...libraryLines(simulation), ...robotLines(simulation)];
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("surface.txt");
});

// The build rewrites bundled code by patterns, which cannot tell code from text.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseAst } from "vitest/node";
import { SLOW } from "./support/tiers.ts";

const WRITTEN_IN = /\.\.\.null|\$import/;

/** The text of every string, pattern and piece of a template. */
function textsIn(node, texts = []) {
  if (node.type === "Literal") texts.push(node.raw);
  else if (node.type === "TemplateElement") texts.push(node.value.raw);
  else for (const child of Object.values(node)) if (child && typeof child === "object") textsIn(child, texts);
  return texts;
}

test("the build writes into no string, pattern or template of the built code", SLOW, () => {
  const texts = readdirSync("dist")
    .filter((name) => name.endsWith(".js"))
    .map((name) => readFileSync(`dist/${name}`, "utf8"))
    .filter((code) => WRITTEN_IN.test(code))
    .flatMap((code) => textsIn(parseAst(code)));
  expect(texts.length).toBeGreaterThan(1000);
  expect(texts.filter((text) => WRITTEN_IN.test(text))).toEqual([]);
});

test("the build is given no exported variable that changes, whose importers would keep its first value", () => {
  const files = ["src", "systems", "components"].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`),
  );
  const changes = (file) => file.endsWith(".ts") && /^export (let|var) /m.test(readFileSync(file, "utf8"));
  expect(files.filter(changes)).toEqual([]);
});

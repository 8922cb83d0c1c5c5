// The library's declarations are kept in types/, so that an install from git needs no compiler. After a change to
// their source, renew them with `vitest run test/types.test.ts -u`.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "./support/cli.ts";

/** The library's types name nothing of the inside, so these two files are all that they need. */
const DECLARED = ["app/library", "sim/robots/plugin-api"];
const OPTIONS = "--ignoreConfig --noCheck --noResolve --declaration --emitDeclarationOnly --rootDir src".split(" ");

it("the library's declarations are those of its source", async () => {
  const folder = scratchFolder();
  const sources = DECLARED.map((name) => `src/${name}.ts`);
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...OPTIONS, "--outDir", folder, ...sources]);
  for (const name of DECLARED) {
    await expect(readFileSync(join(folder, `${name}.d.ts`), "utf8")).toMatchFileSnapshot(`../types/${name}.d.ts`);
  }
});

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "./support/cli.ts";
import { SLOW } from "./support/tiers.ts";

const caches = readdirSync("dist").filter((name) => name.endsWith(".cache"));
const node = (...words) => execFileSync(process.execPath, words, { encoding: "utf8", stdio: "pipe" });

describe("the compiled code that the build saves", () => {
  it("is taken by the Node that built it", SLOW, () => {
    const check = `for (const cache of process.argv.slice(1)) {
      const source = fs.readFileSync("dist/" + cache.split(".")[0] + ".js", "utf8");
      console.log(new vm.Script(source, { cachedData: fs.readFileSync("dist/" + cache) }).cachedDataRejected);
    }`;
    expect(new Set(node("-e", check, ...caches).split(/\s/, caches.length))).toEqual(new Set(["false"]));
  });

  it("is not offered to a Node of another version or platform", SLOW, () => {
    const look = (disguise) => `Object.defineProperties(process, ${disguise});
      let found = 0;
      const { existsSync } = fs;
      fs.existsSync = (path) => existsSync(path) && ++found > 0;
      require("module").syncBuiltinESMExports();
      import("./dist/code-cache.js").then(({ runScript }) => (runScript("${caches[0].split(".")[0]}.js"), console.log(found)));`;
    const others = ["version", "platform", "arch"].map((key) => `{ ${key}: { value: "other" } }`);
    expect(["{}", ...others].map((disguise) => Number(node("-e", look(disguise))))).toEqual([1, 0, 0, 0]);
  });

  it("changes no result where it is refused", SLOW, () => {
    const folder = scratchFolder({ "package.json": '{"type":"module"}' });
    cpSync("dist", folder, { recursive: true });
    for (const cache of caches) writeFileSync(join(folder, cache), "made by another V8");
    const [own, other] = ["dist", folder].map((place) => ({
      ...JSON.parse(node(join(place, "cli.js"), "simulate", "town", "--end", "2", "--json")),
      wallSeconds: 0,
    }));
    expect(own.vehicleSteps).toBeGreaterThan(0);
    expect(other).toEqual(own);
  });
});

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { osmConverter } from "../../../src/app/node/process/osm-converter.ts";
import { scenarioJsonSchema } from "../../../src/load/scenario/file/schema.ts";
import { ride, timeGap } from "../../sim/script/support.ts";
import { CLI, scratchFolder } from "../../support/cli.ts";
import { describeWith, sumoHome } from "../../support/needs.ts";
import { load, loadTexts } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";

const page = (name) => readFileSync(`docs/${name}.md`, "utf8");
const blocks = (name, language) =>
  [...page(name).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, text]) => text);

describe("the tutorial", () => {
  const steps = blocks("tutorial", "yaml");

  it.each(steps.map((_, step) => step + 1))("loads after step %s", async (count) => {
    expect((await loadTexts({ "first.scenario.yaml": steps.slice(0, count).join("") })).warnings).toEqual([]);
  });

  it("stages what it says", SLOW, async () => {
    const scenario = await loadTexts({ "first.scenario.yaml": steps.join("") }, { parameters: { gap: "1" } });
    const { tracks, eventsOf } = ride(scenario, { watched: ["car"] });
    expect(Math.abs(timeGap(tracks.rider, tracks.car) - 1)).toBeLessThan(0.15);
    expect(eventsOf("stimulus").map(({ text }) => text)).toEqual(["cut", "door"]);
    expect(eventsOf("end")).toHaveLength(1);
  });
});

it("the walk in the manual loads without a warning", async () => {
  expect((await loadTexts({ "walk.scenario.yaml": blocks("participants", "yaml")[0] })).warnings).toEqual([]);
});

it.each("scenario-files crossings traffic behaviour rider physics actors conflicts".split(" "))(
  "the first example of %s loads on the tutorial's streets",
  async (name) => {
    const keys = {
      ...parse(blocks("tutorial", "yaml")[0]),
      rider: { route: ["main"] },
      ...parse(blocks(name, "yaml")[0]),
    };
    expect((await loadTexts({ "example.scenario.json": JSON.stringify(keys) })).warnings).toEqual([]);
  },
);

it("the reference names every key", () => {
  const { roads, crossings, streets, scenery, robots, ...own } = scenarioJsonSchema().properties;
  const keysIn = (node) =>
    typeof node === "object" && node
      ? [...Object.keys(node.properties ?? {}), ...Object.values(node).flatMap(keysIn)]
      : [];
  const reference = "scenario-files traffic behaviour rider physics actors conflicts triggers"
    .split(" ")
    .map(page)
    .join("");
  const words = new Set([...reference.matchAll(/`[^`\n]+`/g)].flatMap(([code]) => code.match(/[\w$]+/g)));
  expect(keysIn({ properties: own }).filter((key) => !words.has(key))).toEqual([]);
});

/** Three streets each way, with lights in the middle, a bike lane and one house. */
function smallOsm() {
  const tag = (key, value) => `<tag k="${key}" v="${value}"/>`;
  const node = (id, north, east, tags = "") =>
    `<node id="${id}" lat="${52 + north * 0.001}" lon="${8 + east * 0.0015}">${tags}</node>`;
  const way = (id, nodes, tags) => `<way id="${id}">${nodes.map((ref) => `<nd ref="${ref}"/>`).join("")}${tags}</way>`;
  const three = [0, 1, 2];
  const street = tag("highway", "residential");
  const main = tag("highway", "secondary") + tag("cycleway", "lane");
  return [
    '<osm version="0.6">',
    ...three.flatMap((row) =>
      three.map((at) => node(1 + 3 * row + at, row, at, row * at === 1 ? tag("highway", "traffic_signals") : "")),
    ),
    ...[node(11, 0.3, 0.3), node(12, 0.3, 0.6), node(13, 0.6, 0.6), node(14, 0.6, 0.3)],
    ...three.map((row) =>
      way(
        100 + 2 * row,
        [1, 2, 3].map((at) => 3 * row + at),
        row === 1 ? main : street,
      ),
    ),
    ...three.map((at) =>
      way(
        101 + 2 * at,
        [1, 4, 7].map((row) => row + at),
        street,
      ),
    ),
    way(200, [11, 12, 13, 14, 11], tag("building", "yes") + tag("building:levels", 7)),
    "</osm>",
  ].join("\n");
}

describeWith(["sumo"], "the page on OpenStreetMap", () => {
  it("has commands that make a town, and a scenario that can be ridden on it", SLOW, async () => {
    const [spec, importedMap] = blocks("own-town", "yaml");
    const folder = scratchFolder({
      "town.osm": smallOsm(),
      "town.scenario.yaml": spec,
      "imported.scenario.yaml": spec.replace(/^osm:.*\n/m, importedMap),
    });
    const options = {
      cwd: folder,
      env: { ...process.env, SUMO_HOME: sumoHome, NODE: process.execPath, CLI },
      stdio: "pipe",
    };
    execFileSync("sh", ["-ec", `kerbside() { "$NODE" "$CLI" "$@"; }\n${blocks("own-town", "sh").join("")}`], options);
    expect((await load(join(folder, "imported.scenario.yaml"))).demand.vehicles.length).toBeGreaterThan(50);
    const scenario = await load(join(folder, "town.scenario.yaml"), { convertOsm: osmConverter() });
    expect(scenario.scenery.buildings).toMatchObject([{ levels: 7 }]);
    expect(ride(scenario).eventsOf("end")).toMatchObject([{ text: "the rider reached the finish" }]);
  });
});

import { expect, it } from "vitest";
import { loadScenario } from "../../../src/load/scenario/load.ts";
import { requestForDrop } from "../../../src/load/scenario/pick-entry.ts";
import { NET } from "../sumo/fixtures.ts";

const ROUTES = '<routes><trip id="t" depart="0" from="west" to="east"/></routes>';
const drop = (texts) =>
  requestForDrop(Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)])));

it("prefers a scenario file to a configuration, and that to a net", () => {
  const files = { "a.net.xml": "", "a.triggers.yaml": "", "._a.sumocfg": "" };
  expect(drop(files).entry).toBe("a.net.xml");
  expect(drop({ ...files, "a.sumo.cfg": "" }).entry).toBe("a.sumo.cfg");
  expect(drop({ ...files, "a.sumo.cfg": "", "a.scenario.yaml": "" }).entry).toBe("a.scenario.yaml");
});

it("finds files whose folders the drop has lost", async () => {
  const config = '<configuration><n v="../nets/A.net.xml"/><r v="C:\\my%20demand\\a.rou.xml"/></configuration>';
  const { demand } = await loadScenario(drop({ "a.sumocfg": config, "a.net.xml": NET, "a.rou.xml": ROUTES }));
  expect(demand.vehicles).toHaveLength(1);
});

it("uses the files dropped with a bare net", async () => {
  const poly = '<additional><poi id="t" type="tree" x="0" y="9"/></additional>';
  const scenario = await loadScenario(drop({ "town.net.xml": NET, "a, b & c.rou.xml": ROUTES, "x.poly.xml": poly }));
  expect([scenario.name, scenario.demand.vehicles.length, scenario.scenery.trees.length]).toEqual(["town", 1, 1]);
});

it("says so if several files fit, or none", () => {
  expect(() => drop({ "a.sumocfg": "", "b.sumocfg": "" })).toThrow("several SUMO configurations: a.sumocfg, b.sumocfg");
  expect(() => drop({ "a.rou.xml": "", "photo.png": "" })).toThrow(
    "no .scenario.yaml, .sumocfg or .net.xml among a.rou.xml",
  );
});

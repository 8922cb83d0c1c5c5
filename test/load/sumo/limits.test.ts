import { expect, it } from "vitest";
import { InputError } from "../../../src/base/files/input-error.ts";
import { SLOW } from "../../support/tiers.ts";
import { loadWith, NET } from "./fixtures.ts";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("");
const ROUTE = '<route id="d0" edges="west east"/>';
const LOOP = '<route id="loop" edges="west" repeat="500000"/>';
const CROWD = `<vType id="t"/><vTypeDistribution id="crowd" vTypes="${"t ".repeat(20_000)}"/>`;
const tenfold = (tag, list) => times(10, (at) => `<${tag} id="d${at + 1}" ${list}="${`d${at} `.repeat(10)}"/>`);
const flows = (count, timing) => ROUTE + times(count, (at) => `<flow id="f${at}" route="d0" ${timing(at)}/>`);

async function expectRefusal(parts, message) {
  const loading = loadWith(parts);
  await expect(loading).rejects.toThrow(InputError);
  await expect(loading).rejects.toThrow(message);
}

it.each(
  Object.entries({
    "distributions of routes": ROUTE + tenfold("routeDistribution", "routes"),
    "distributions of types": `<vType id="d0"/>${tenfold("vTypeDistribution", "vTypes")}`,
    references:
      ROUTE +
      times(
        10,
        (at) => `<routeDistribution id="d${at + 1}">${`<route refId="d${at}"/>`.repeat(10)}</routeDistribution>`,
      ),
    laps: times(1000, (at) => `<route id="r${at}" edges="west" repeat="500000"/>`),
    "stretches of a route": LOOP + times(1000, (at) => `<vehicle id="v${at}" depart="0" route="loop" departEdge="1"/>`),
    "speed factors":
      ROUTE + CROWD + times(2000, (at) => `<vehicle id="v${at}" depart="0" route="d0" type="crowd" speedFactor="1"/>`),
    "persons' types":
      CROWD + times(2000, (at) => `<person id="p${at}" depart="0" type="crowd"><walk edges="west"/></person>`),
    "rows of trees": times(20_000, (at) => `<poly id="p${at}" type="natural.tree_row" shape="0,${at} 9000,${at}"/>`),
  }),
)("a small file cannot multiply itself by %s", SLOW, (_, routes) =>
  expectRefusal({ routes }, /^a.rou.xml:2: <.*limit of 2000000 copies/),
);

it.each([
  [{ routes: flows(11, () => 'period="0.001"') }, /"f10"> brings the flows over the limit of 10000/],
  [{ routes: flows(1, () => 'end="0" number="100000"'), options: '<scale value="2"/>' }, /limit of 1000 departures/],
  [{ options: '<begin value="1e14"/>' }, /^a.sumocfg:2: <begin> .* within the limit/],
  [{ net: NET.replace('length="92"', 'length="1e9"') }, /:11: .* longer than the limit of 500000 m/],
  [{ net: NET.replace("1.6,-100", "1.6,-1e9") }, /:11: .* longer than the limit of 500000 m/],
  [{ net: NET.replace("-5,-1.6 5,-1.6", "-5,-1.6 0,9000 5,-1.6") }, /:4: .* longer than the limit of 5000 m/],
  [{ net: NET.replace(/<connection from="west".*/, (line) => line.repeat(1001)) }, /limit of 1000 at junction "C"/],
  [{ net: NET.replace('state="Gr"', `state="${"G".repeat(10_001)}"`) }, /:14: .* limit of 10000 signals/],
])("what no run could take is refused: %#", expectRefusal);

it("counts only the flows that run at the same time, and each once though its type comes later", async () => {
  const inTurn = flows(50, (at) => `begin="${100 * at}" end="${100 * (at + 1)}" period="0.001"`);
  expect((await loadWith({ routes: inTurn })).demand.vehicles).toHaveLength(50);
  const typedLater = `${flows(10, () => 'end="0" number="100000" type="late"')}<vType id="late"/>`;
  expect((await loadWith({ routes: typedLater })).demand.vehicles).toHaveLength(10);
});

it("takes a crowd that leaves within a second, as it takes one that leaves at once", async () => {
  const routes = flows(50, () => 'begin="0" end="1" number="500"');
  expect((await loadWith({ routes })).demand.vehicles).toHaveLength(50);
});

import { expect, it } from "vitest";
import { NET } from "../../links/evi/support.ts";
import { loadTexts } from "../../support/scenarios.ts";

const VCE_SIGNS = {
  yield: "yield",
  priority: "priority",
  stop: "stop",
  no_entry: "noEntry",
  no_left_turn: "noLeft",
  no_right_turn: "noRight",
  no_straight_on: "noStraight",
  oneway_left: "oneWayLeft",
  oneway_right: "oneWayRight",
  only_left_turn: "onlyLeft",
  only_right_turn: "onlyRight",
  speed_limit_30: "speed30",
  speed_limit_50: "speed50",
};

it("knows each of the VCE's signs by its name there", async () => {
  const pois = Object.keys(VCE_SIGNS).map((name, x) => `<poi id="${name}" type="StreetSign_${name}" x="${x}" y="5"/>`);
  const { scenery, warnings } = await loadTexts({
    "road.net.xml": NET,
    "road.poly.xml": `<additional>${pois.join("")}</additional>`,
  });
  expect([scenery.signs.map(({ kind }) => kind), warnings]).toEqual([Object.values(VCE_SIGNS), []]);
});

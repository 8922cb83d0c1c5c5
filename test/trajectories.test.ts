// Pins where everyone is, so that a change which should alter no behaviour is seen to alter none. After one that is meant
// to, renew trajectories.txt with `vitest run test/trajectories.test.ts -u`, and say why in the commit.
import { createHash } from "node:crypto";
import { query } from "bitecs";
import { expect, it } from "vitest";
import { bundledNames } from "../src/app/ride/bundled.ts";
import { loadWith } from "./load/sumo/fixtures.ts";
import { advance, load, loadTexts, startSimulation } from "./support/scenarios.ts";

const SUMO_DEMAND = `
  <vType id="bike" vClass="bicycle"/><vType id="bus" vClass="bus"/>
  <flow id="cars" from="west" to="east" end="60" probability="0.25"/>
  <flow id="bikes" type="bike" from="west" to="east" end="60" period="11"/>
  <flow id="buses" type="bus" from="south" to="east" end="60" period="19"><stop lane="east_0" endPos="50" duration="8"/></flow>
  <personFlow id="people" end="60" period="9"><walk edges="west"/></personFlow>`;

const BUSY_STREETS = `version: 1
roads:
  - { id: a, points: [[-200, 0], [200, 0]], lanes: 2, priority: 1 }
  - { id: b, points: [[-60, -150], [-60, 150]] }
  - { id: c, points: [[70, -150], [90, 150]] }
scenery: { fill: false }
rider: { vehicle: car, start: { road: a, distance: 20 }, finish: { road: c, distance: 280 } }
traffic: { vehicles: 70, cyclists: 15, walkers: 30, mix: { car: 8, lorry: 1, bus: 1 } }`;

function hashOf(scenario, seconds, settings) {
  const hash = createHash("sha256");
  const events = advance(startSimulation(scenario, settings), seconds, (world) => {
    if (world.tick % 10 !== 0) return;
    const { RoadUser, Pose, Motion, Lamps } = world.components;
    const columns = [RoadUser.serial, Pose.x, Pose.y, Pose.heading, Motion.speed, Lamps.signals];
    const users = [...query(world, [RoadUser])].sort((a, b) => RoadUser.serial[a] - RoadUser.serial[b]);
    hash.update(Float64Array.from(users.flatMap((user) => columns.map((column) => column[user]))));
  });
  return hash
    .update(JSON.stringify(events.map(({ type, time, subject }) => [type, time, subject])))
    .digest("hex")
    .slice(0, 16);
}

it("seeded scenarios run as they did", async () => {
  const ridden = { rider: true, autopilot: true };
  const lines = [];
  for (const name of bundledNames()) lines.push(`${name} ${hashOf(await load(name), 50, ridden)}`);
  lines.push(`busy-streets ${hashOf(await loadTexts({ "a.yaml": BUSY_STREETS }), 90, ridden)}`);
  lines.push(`sumo-files ${hashOf(await loadWith({ routes: SUMO_DEMAND }), 90, {})}`);
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("trajectories.txt");
});

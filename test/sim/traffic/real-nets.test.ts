import { expect, it } from "vitest";
import { Grant } from "../../../src/sim/traffic/state/passages.ts";
import { trafficStatistics } from "../../../src/sim/traffic/state/statistics.ts";
import { trafficOf } from "../../../src/sim/traffic/state/traffic.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { advance, load, startSimulation } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";
import { convert } from "./nets.ts";
import { Referee } from "./referee.ts";
import { see, startOn, vehicle } from "./street.ts";
import { least, watch } from "./watch.ts";

function run(simulation, seconds, depth = 0.05) {
  const referee = new Referee({ depth, longest: 12, braking: 6 });
  advance(simulation, seconds, (world) => world.tick % 50 || referee.look(world));
  return { ...trafficStatistics(simulation.world), overlaps: [...referee.overlaps] };
}

const node = (id, x, y) => `<node id="${id}" x="${x}" y="${y}"/>`;
const edge = (from, to, attributes = "") => `<edge id="${from}${to}" from="${from}" to="${to}" ${attributes}/>`;

describeWith(["sumo"], "traffic on awkward nets", () => {
  it.each([
    [20, 11.5, 13],
    [90, 3, 5],
  ])("takes a corner of %d° in a road at %d to %d m/s", async (degrees, slowest, fastest) => {
    const [x, y] = [Math.cos, Math.sin].map((part) => 200 * part((degrees * Math.PI) / 180));
    const net = convert(node("a", -200, 0) + node("b", x, y), edge("a", "b", `shape="-200,0 0,0 ${x},${y}"`));
    const simulation = await startOn(net, vehicle("v", "car", 'departSpeed="max"', "", "ab"));
    const lowest = least(watch(simulation, 25, ["v"]).seen.v, ({ speed }) => speed);
    expect(lowest).toBeGreaterThan(slowest);
    expect(lowest).toBeLessThan(fastest);
  });

  it.each(["car", "bus"])("lets a %s and a car that stand side by side swap lanes", async (type) => {
    const nodes = node("a", 0, 0) + node("b", 22, 0) + node("l", 22, 60) + node("r", 22, -60);
    const net = convert(nodes, edge("a", "b", 'numLanes="2"') + edge("b", "l") + edge("b", "r"));
    const routes =
      vehicle("left", type, 'departLane="0" departPos="-1"', "", "ab bl") +
      vehicle("right", "car", 'departLane="1" departPos="-1"', "", "ab br");
    expect(run(await startOn(net, routes), 50)).toMatchObject({ arrived: 2, teleports: 0, overlaps: [] });
  });

  it.each([
    ["with it", "a", "b"],
    ["against it", "b", "a"],
  ])("keeps bodies apart on a cycle track that is drawn over its road, %s", async (_, from, to) => {
    const nodes = node("w", -60, 0) + node("a", 0, 0) + node("b", 80, 0) + node("e", 140, 0);
    const shape = from === "a" ? "0,-1.6 80,-1.6" : "80,-1.6 0,-1.6";
    const track = `<edge id="track" from="${from}" to="${to}" allow="bicycle" width="1.5" spreadType="center" shape="${shape}"/>`;
    const net = convert(nodes, edge("w", "a") + edge("a", "b") + edge("b", "e") + track);
    const routes = `<flow id="cars" type="car" begin="0" end="30" period="6"><route edges="wa ab be"/></flow>
      <flow id="bikes" type="bike" begin="0" end="30" period="10"><route edges="track"/></flow>`;
    expect(run(await startOn(net, routes), 130)).toMatchObject({ arrived: 8, teleports: 0, overlaps: [] });
  });

  /** Two lanes that step 3 m sideways within a junction, with 20 vehicles at full flow on each. */
  async function throughStep(firstType) {
    const nodes = `${node("a", 0, 0)}<node id="b" x="100" y="0" radius="3.2"/>${node("c", 200, 0)}`;
    const onward = edge("b", "c", 'numLanes="2" shape="103.2,2.9 200,2.9"');
    const net = convert(nodes, edge("a", "b", 'numLanes="2" shape="0,0 96.8,0"') + onward);
    const flow = (lane) =>
      `<flow id="f${lane}" type="car" begin="0" number="20" period="1.8" departLane="${lane}" departSpeed="max" arrivalLane="${lane}"><route edges="ab bc"/></flow>`;
    const first = vehicle("first", firstType, 'departLane="0" departPos="20" arrivalLane="0"', "", "ab bc");
    return run(await startOn(net, first + flow(0) + flow(1)), 75);
  }

  it.each(["car", "bus"])("uses both lanes where a road steps sideways, after a %s", async (type) => {
    expect(await throughStep(type)).toMatchObject({ arrived: 41, overlaps: [] });
  });

  it("gets in lane before the junction beyond which that lane has a queue", async () => {
    const nodes = node("a", 0, 0) + node("b", 150, 0) + node("c", 450, 0) + node("l", 450, 60) + node("r", 450, -60);
    const roads = edge("a", "b", 'numLanes="2"') + edge("b", "c", 'numLanes="2"') + edge("c", "l") + edge("c", "r");
    const stop = '<stop lane="bc_1" endPos="285" duration="100"/>';
    const queue = Array.from({ length: 36 }, (_, at) =>
      vehicle(`q${at}`, "car", `departLane="1" departPos="${280 - 7.5 * at}"`, at === 0 ? stop : "", "bc cl"),
    );
    const late = vehicle("late", "car", 'depart="2" departLane="0"', "", "ab bc cl");
    const simulation = await startOn(convert(nodes, roads), queue.join("") + late);
    advance(simulation, 13);
    expect(see(simulation.world, "late").lane).toBe("ab_1");
  });
});

describeWith(["shared"], "traffic on real places", () => {
  it.each([
    ["perth", 91],
    ["manchester-kingsway", 31],
    ["seattle-roosevelt", 119],
  ])("brings at least 80 %% of SUMO's arrivals through the clusters of %s", SLOW, async (place, sumo) => {
    const simulation = startSimulation(await load(sharedPath("osm", place, "scenario.sumocfg"), { trafficStep: 0.1 }));
    const { arrived, overlaps } = run(simulation, 500, 0.2);
    expect(arrived).toBeGreaterThanOrEqual(0.8 * sumo);
    expect(overlaps).toEqual([]);
  });

  it("lets nobody drive into a junction of Bologna behind a queue that waits in it to turn off", SLOW, async () => {
    const path = sharedPath("corpus", "web3d-bologna-joined", "run.sumo.cfg");
    const simulation = startSimulation(await load(path, { trafficStep: 0.1 }), { posesWanted: false });
    const { Drive, Way, TripLog, tracks, passages } = trafficOf(simulation.world);
    const standsInside = (vehicle, grant) =>
      Drive.track[vehicle] >= tracks.laneCount &&
      TripLog.standing[vehicle] > 3 &&
      passages.of.grant[Way.next[vehicle]] === grant;
    const [waiting, stuck] = [new Set(), new Set()];
    advance(simulation, 900, (world) => {
      for (const [name, vehicle] of world.tick % 100 ? [] : world.roadUsersByName) {
        const leader = Drive.heldBy[vehicle];
        if (standsInside(vehicle, Grant.partial)) waiting.add(name);
        if (!standsInside(vehicle, Grant.full) || !standsInside(leader, Grant.partial)) continue;
        if (tracks.from[Drive.track[vehicle]] === tracks.from[Drive.track[leader]]) stuck.add(name);
      }
    });
    expect(waiting.size).toBeGreaterThan(20);
    expect([...stuck]).toEqual([]);
  });
});

import { beforeAll, expect, it, vi } from "vitest";
import { defaultVehicleType } from "../../../src/model/demand/vehicle-types.ts";
import { demandIsExhausted, dispatchNow } from "../../../src/sim/demand/dispatch.ts";
import { requestDeparture, waitingDepartures } from "../../../src/sim/traffic/departures.ts";
import { trafficStatistics } from "../../../src/sim/traffic/state/statistics.ts";
import { riderOf } from "../../../src/sim/world/road-users.ts";
import { runWarnings } from "../../../src/sim/world/run-warnings.ts";
import { demand } from "../../../systems/demand.ts";
import { generateNet, loadSumo, runSumoTool, startSystems, sumoFiles } from "../../support/generated.ts";
import { describeWith } from "../../support/needs.ts";
import { advance, startSimulation } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";

vi.mock("../../../src/sim/traffic/departures.ts", { spy: true });

describeWith(["sumo"], "demand", () => {
  let net;
  beforeAll(() => {
    net = generateNet("--grid --grid.number 4 --grid.length 150 --grid.attach-length 100 --no-turnarounds");
  });

  async function run(routes, seconds, overrides = {}) {
    const simulation = startSystems(await loadSumo(net, routes, "", overrides), [demand]);
    const { world } = simulation;
    advance(simulation, seconds);
    const departures = vi
      .mocked(requestDeparture)
      .mock.calls.filter(([to]) => to === world)
      .map(([, departure]) => departure);
    const idsOf = ({ edges }) => edges.map((edge) => world.scenario.network.edges[edge].id).join(" ");
    return { world, departures, idsOf };
  }

  it("leaves out what is due while a million are waiting", SLOW, async () => {
    const flow = '<flow id="f" begin="0" end="1001" period="0.001"><route edges="A0B0"/></flow>';
    const simulation = startSystems(await loadSumo(net, flow, ""), [demand]);
    for (let second = 0; second < 1002; second++) {
      advance(simulation, 1);
      vi.mocked(requestDeparture).mockClear();
    }
    expect(waitingDepartures(simulation.world)).toBe(1_000_000);
    expect(runWarnings(simulation.world).list()).toEqual([expect.stringMatching(/left out.*"f.1000000" \(1000 times/)]);
  });

  it.each([0, 33])("sends what SUMO sends, when SUMO does, from %d s", async (begin) => {
    const routes = `<vType id="t" sigma="0"/>
      <flow id="period" type="t" begin="0" end="70" period="7" from="A0B0" to="B0C0"/>
      <flow id="hourly" type="t" begin="2" end="100" vehsPerHour="450" from="A1B1" to="B1C1"/>
      <flow id="spread" type="t" begin="5" end="85" number="8" from="A2B2" to="B2C2"/>
      <flow id="counted" type="t" begin="6" period="9" number="6" from="A3B3" to="B3C3"/>
      <trip id="early" depart="10" from="D0C0" to="C0B0"/><trip id="late" depart="0:00:40" from="D1C1" to="C1B1"/>`;
    const text = runSumoTool(
      "sumo",
      `-c a.sumocfg -b ${begin} --step-length 0.1 --tripinfo-output t.xml`,
      sumoFiles(net, routes),
      "t.xml",
    );
    const theirs = [...text.matchAll(/<tripinfo id="([^"]*)" depart="([^"]*)".* departDelay="([^"]*)"/g)];
    const { departures } = await run(routes, 120, { begin });
    expect(departures.map(({ name, depart }) => `${name} ${depart}`).sort()).toEqual(
      theirs.map(([, id, depart, delay]) => `${id} ${depart - delay}`).sort(),
    );
  });

  it.each(['probability="0.5"', 'period="exp(0.5)"'])("draws a flow with %s at its rate", async (rate) => {
    const { departures } = await run(`<flow id="f" begin="0" end="2000" ${rate} from="A0B0" to="B0C0"/>`, 2100);
    expect(Math.abs(departures.length - 1000)).toBeLessThan(100);
    expect(departures.at(-1).depart).toBeLessThan(2000);
  });

  it("draws types, routes and speed factors in proportion, and the same for the same seed", async () => {
    const routes = `<vTypeDistribution id="mix"><vType id="a" probability="3" speedFactor="normc(1,0.2,0.9,1.5)"/><vType id="b" probability="1" color="1,0,0"/></vTypeDistribution>
      <routeDistribution id="ways"><route id="x" edges="A0B0" probability="1"/><route id="y" edges="A1B1" probability="9"/></routeDistribution>
      <flow id="f" type="mix" route="ways" begin="0" end="100" number="2000"/>`;
    const { departures, idsOf } = await run(routes, 101);
    const [a, b] = ["a", "b"].map((id) => departures.filter(({ type }) => type.id === id));
    expect(a.length / 2000).toBeCloseTo(0.75, 1);
    expect(departures.filter((departure) => idsOf(departure) === "A1B1").length / 2000).toBeCloseTo(0.9, 1);
    expect(a.every(({ speedFactor }) => speedFactor >= 0.9 && speedFactor <= 1.5)).toBe(true);
    expect(new Set(a.map(({ colour }) => colour)).size).toBeGreaterThan(8);
    expect(new Set(b.map(({ colour }) => colour))).toEqual(new Set([0xff0000]));
    expect((await run(routes, 101)).departures).toEqual(departures);
    expect((await run(routes, 101, { seed: 99 })).departures).not.toEqual(departures);
  });

  it("moves a flow's until with each member, and counts a route's from the departure", async () => {
    const stop = '<stop lane="B0C0_0" endPos="50" until="100"/>';
    const { departures } = await run(
      `<route id="r" edges="A0B0 B0C0">${stop}</route>
      <flow id="own" begin="10" period="20" number="2" from="A0B0" to="B0C0">${stop}</flow>
      <flow id="shared" begin="10" period="20" number="2" route="r"/>`,
      40,
    );
    expect(departures.map(({ name, stops }) => `${name} ${stops[0].until}`)).toEqual([
      "own.0 100",
      "shared.0 110",
      "own.1 120",
      "shared.1 130",
    ]);
  });

  it("routes through stops, and round the block to a place behind", async () => {
    const { departures, idsOf } = await run(
      `<trip id="stop" depart="0" from="A0B0" to="C0D0"><stop lane="B1C1_0" duration="5"/></trip>
      <trip id="behind" depart="0" from="A0B0" to="A0B0" departPos="80" arrivalPos="20"/>`,
      1,
    );
    expect(departures.map(idsOf)).toEqual(["A0B0 B0B1 B1C1 C1C0 C0D0", "A0B0 B0B1 B1A1 A1A0 A0B0"]);
  });

  it("leaves out vehicles with no way, under one warning, and then is exhausted", async () => {
    const { world, departures } = await run(
      '<flow id="lost" begin="0" end="3" period="1" from="A0left0" to="A0B0"/>',
      5,
    );
    expect(departures).toEqual([]);
    expect(runWarnings(world).list()).toEqual([expect.stringMatching(/no route.*"lost\.0" \(3 times\)/)]);
    expect(demandIsExhausted(world)).toBe(true);
  });

  it("dispatches at once, under a new name each time", async () => {
    const { world } = await run('<trip id="car" depart="500" from="A0B0" to="C0D0"/>', 1);
    const [car] = world.scenario.demand.vehicles;
    expect([dispatchNow(world, car), dispatchNow(world, car)]).toEqual(["car", "car#2"]);
    expect(waitingDepartures(world)).toBe(2);
  });

  async function randomTown(settings) {
    const scenario = await loadSumo(net);
    scenario.demand.random = [{ count: 30, types: [{ item: defaultVehicleType("passenger"), weight: 1 }] }];
    return startSimulation(scenario, settings);
  }

  it("fills the map with random traffic at once and keeps it at its count", SLOW, async () => {
    const simulation = await randomTown({});
    const statistics = trafficStatistics(simulation.world);
    advance(simulation, 2);
    expect(statistics.running).toBeGreaterThanOrEqual(27);
    advance(simulation, 300, (world) => {
      const inHand = statistics.running + waitingDepartures(world);
      if (world.tick % 100 === 0) expect(inHand).toBe(30);
    });
    expect(statistics.arrived).toBeGreaterThan(30);
  });

  it("lets no random vehicle vanish near the rider", SLOW, async () => {
    const scenario = await loadSumo(generateNet("--grid --grid.number 3 --grid.length 200 --grid.attach-length 80"));
    scenario.demand.random = [{ count: 30, types: [{ item: defaultVehicleType("passenger"), weight: 1 }] }];
    scenario.rider.start = { x: 100, y: 100, z: 0, heading: 0, speed: 0 };
    const distances = [];
    advance(startSimulation(scenario, { rider: true }), 300, (world) => {
      if (world.tick % 10 !== 0) return;
      for (const { arrivalLane } of trafficStatistics(world).finished) {
        const [x, y] = scenario.network.lanes[arrivalLane].shape.slice(-3);
        distances.push(Math.hypot(x - 100, y - 100));
      }
    });
    expect(distances.length).toBeGreaterThan(30);
    expect(Math.min(...distances)).toBeGreaterThan(295);
  });

  it("lets no random vehicle appear near the rider", SLOW, async () => {
    const simulation = await randomTown({ rider: true });
    const distances = new Map();
    advance(simulation, 200, (world) => {
      const [{ Pose }, rider] = [world.components, riderOf(world)];
      for (const [name, other] of world.roadUsersByName) {
        if (!distances.has(name))
          distances.set(name, Math.hypot(Pose.x[other] - Pose.x[rider], Pose.y[other] - Pose.y[rider]));
      }
    });
    const later = [...distances].filter(([name]) => Number(name.split(".")[2]) >= 30).map(([, distance]) => distance);
    expect(later.length).toBeGreaterThan(10);
    expect(Math.min(...later)).toBeGreaterThan(190);
  });
});

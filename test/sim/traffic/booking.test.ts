import { expect, it } from "vitest";
import { bookingsNear } from "../../../src/sim/traffic/debug.ts";
import { direct } from "../../../src/sim/traffic/orders/orders.ts";
import { trafficStatistics } from "../../../src/sim/traffic/state/statistics.ts";
import { claimZebra, zebraIsClear } from "../../../src/sim/traffic/zebras.ts";
import { describeWith } from "../../support/needs.ts";
import { advance } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";
import { convert, crossroads, makeNet } from "./nets.ts";
import { Referee } from "./referee.ts";
import { addRider, see, startOn, vehicle } from "./street.ts";
import { closest, least, steps, watch } from "./watch.ts";

const car = (id, edges, attributes = "") => vehicle(id, "car", `departSpeed="max" ${attributes}`, "", edges);
const flow = (id, edges, period, end = 200) =>
  `<flow id="${id}" type="car" begin="0" end="${end}" period="${period}" departSpeed="max"><route edges="${edges}"/></flow>`;
const slowest = (track) => least(track, (s) => s.speed);
const leavesAt = (track) => track.find((s) => s.lane.startsWith("C")).time;

describeWith(["sumo"], "crossing booking", () => {
  it.each([
    ["a priority road", "priority", "", "WC CE", "SC CN"],
    ["a priority road without internal lanes", "priority", "--no-internal-links", "WC CE", "SC CN"],
    ["a merge into a priority road", "priority", "", "WC CE", "SC CE"],
    ["a turn across oncoming traffic", "priority", "", "WC CE", "EC CS"],
    ["the same, keeping left", "priority", "--lefthand", "WC CE", "EC CN"],
    ["right before left", "right_before_left", "", "SC CN", "WC CE"],
  ])("gives way at %s", SLOW, async (_, type, options, first, second) => {
    const simulation = await startOn(
      crossroads(type, options),
      car("second", second) + car("first", first, 'depart="0.5"'),
    );
    const { seen } = watch(simulation, 30, ["first", "second"]);
    expect(leavesAt(seen.first)).toBeLessThan(leavesAt(seen.second));
    expect(closest(seen.first, seen.second)).toBeGreaterThan(0.3);
    if (type === "priority") expect(slowest(seen.first)).toBeGreaterThan(13.8);
  });

  it.each([
    ["WC CE", "SC CN", "oooOOOoooOOO"],
    ["SC CN", "WC CE", "OOOoooOOOooo"],
  ])("lets %s go before %s at a light that is off with %s", async (first, second, state) => {
    const additional = `<tlLogic id="C" type="static" programID="dark"><phase duration="99" state="${state}"/></tlLogic>`;
    const simulation = await startOn(
      crossroads("traffic_light"),
      car("second", second) + car("first", first, 'depart="0.5"'),
      { additional },
    );
    const { seen } = watch(simulation, 30, ["first", "second"]);
    expect(leavesAt(seen.first)).toBeLessThan(leavesAt(seen.second));
  });

  it("lets opposing platoons pass together at full speed", async () => {
    const simulation = await startOn(crossroads("priority"), flow("w", "WC CE", 2, 10) + flow("e", "EC CW", 2, 10));
    const { seen } = watch(simulation, 30, ["w.0", "w.4", "e.0", "e.4"]);
    for (const track of Object.values(seen)) expect(slowest(track)).toBeGreaterThan(13.5);
  });

  it("stops at a stop sign on an empty road", async () => {
    const { seen, trips } = watch(await startOn(crossroads("priority_stop"), car("v", "SC CN")), 40, ["v"]);
    expect(slowest(seen.v)).toBe(0);
    expect(trips.has("v")).toBe(true);
  });

  it("serves an all-way stop in order of arrival", async () => {
    const routes = car("a", "WC CE") + car("b", "SC CN", 'depart="0.6"') + car("c", "EC CW", 'depart="1.2"');
    const { seen } = watch(await startOn(crossroads("allway_stop"), routes), 40, ["a", "b", "c"]);
    expect([seen.a, seen.b, seen.c].map(slowest)).toEqual([0, 0, 0]);
    expect(leavesAt(seen.a)).toBeLessThan(leavesAt(seen.b));
    expect(leavesAt(seen.b)).toBeLessThan(leavesAt(seen.c));
  });

  it("breaks the circle when four arrive at once at right before left", async () => {
    const routes = ["WC CE", "SC CN", "EC CW", "NC CS"].map((edges) => car(edges[0], edges)).join("");
    expect(watch(await startOn(crossroads("right_before_left"), routes), 50, []).trips.size).toBe(4);
  });

  it("does not starve a minor road behind an unbroken stream", async () => {
    const simulation = await startOn(crossroads("priority"), flow("w", "WC CE", 1.8) + car("v", "SC CN", 'depart="5"'));
    const { waitingTime } = watch(simulation, 100, []).trips.get("v");
    expect(waitingTime).toBeGreaterThan(20);
    expect(waitingTime).toBeLessThan(60);
  });

  it("alternates at a zipper", async () => {
    const nodes =
      '<node id="A" x="-200" y="20"/><node id="B" x="-200" y="-20"/><node id="M" x="0" y="0" type="zipper"/><node id="Z" x="200" y="0"/>';
    const edges = ["AM", "BM", "MZ"].map((id) => `<edge id="${id}" from="${id[0]}" to="${id[1]}" speed="13.89"/>`);
    const simulation = await startOn(
      convert(nodes, edges.join("")),
      flow("a", "AM MZ", 2, 20) + flow("b", "BM MZ", 2, 20),
    );
    const order = [...watch(simulation, 100, []).trips.keys()].map((name) => name[0]).join("");
    expect(order).toHaveLength(20);
    expect(order).not.toMatch(/aaa|bbb/);
  });

  it("stays safe when a booked vehicle falls behind its booking", async () => {
    const simulation = await startOn(crossroads("priority"), car("late", "WC CE") + car("next", "SC CN"));
    const { world } = simulation;
    const afterTick = () => {
      const late = see(world, "late");
      if (late?.x > -9) direct(world, late.entity, { speed: world.time < 25 ? 0 : Number.NaN });
    };
    const { seen, trips } = watch(simulation, 60, ["late", "next"], { afterTick });
    expect(seen.late.find((s) => s.time === 20).x).toBeGreaterThan(0);
    expect(closest(seen.late, seen.next)).toBeGreaterThan(0.1);
    expect(trips.size).toBe(2);
  });

  it("keeps the crossing clear when the road behind it is full", async () => {
    const blocker = vehicle("bus", "bus", 'departPos="30"', '<stop lane="CE_0" endPos="30" duration="999"/>', "CE");
    const routes = blocker + flow("w", "WC CE", 2, 20) + flow("e", "EC CW", 3) + car("v", "SC CE", 'depart="900"');
    const simulation = await startOn(crossroads("priority"), routes);
    advance(simulation, 40);
    const rears = ["w.0", "w.1", "w.2", "w.3"].map((name) => see(simulation.world, name)).map(({ x }) => [x - 4.5, x]);
    expect(rears.filter(([rear, front]) => front > -3.2 && rear < 3.2)).toEqual([]);
    expect(bookingsNear(simulation.world, 0, 0, 50).refusals.map(({ reason }) => reason)).toContain(
      "no room behind the crossing",
    );
  });

  it("shows bookings with their times", async () => {
    const simulation = await startOn(crossroads("priority"), car("v", "WC CE"));
    advance(simulation, 8);
    const [booking] = bookingsNear(simulation.world, 0, 0, 50).bookings;
    const stateOf = () => bookingsNear(simulation.world, 0, 0, 50).crossings.map(({ state }) => state);
    expect(stateOf()).toEqual(["priority road, 1 booked"]);
    const { v } = watch(simulation, 10, ["v"]).seen;
    expect(booking.from).toBeCloseTo(v.find((s) => s.lane.startsWith(":")).time, 0);
    expect(bookingsNear(simulation.world, 0, 0, 50).bookings).toEqual([]);
    expect(stateOf()).toEqual(["priority road, 0 booked"]);
  });

  it("waits before a claimed zebra, which is then clear for the walker", async () => {
    const simulation = await startOn(crossroads("priority", "--sidewalks.guess --crossings.guess"), car("v", "WC CE"));
    const { world } = simulation;
    const { lanes, edges } = world.scenario.network;
    const [zebra] = edges.find(({ crosses }) => crosses.some((edge) => edges[edge].id === "CE")).lanes;
    advance(simulation, 25, () => claimZebra(world, zebra));
    expect(see(world, "v").x).toBeLessThan(lanes[zebra].shape[0] - 2);
    expect(zebraIsClear(world, zebra)).toBe(true);
    const answers = new Set();
    advance(simulation, 8, () => answers.add(zebraIsClear(world, zebra)));
    expect(answers).toEqual(new Set([true, false]));
  });

  it("does not turn across a rider who comes up on the inside", async () => {
    const simulation = await startOn(crossroads("priority"), car("v", "WC CS"));
    const afterTick = addRider(simulation.world, { x: -72, y: -3.9, speed: 5.5 });
    const { seen } = watch(simulation, 25, ["v", "rider"], { afterTick });
    expect(closest(seen.v, seen.rider)).toBeGreaterThan(0.3);
    expect(seen.v.at(-1).lane).toBe("CS_0");
  });

  it.each([
    ["car", "A0B0 B0A0", 57.3, 1.4],
    ["bus", "A0B0 B0A0", 59.9, 4.7],
    ["bus", "WC CS", -5.4, -4.7],
    ["bus", "WC CN", -3.4, 2.5],
  ])("does not sweep a turning %s on %s over a rider who stands beside its way", SLOW, async (type, edges, x, y) => {
    const deadEnd = "--grid --grid.x-number 2 --grid.y-number 1 --grid.length 60";
    const net = edges.startsWith("A") ? makeNet("netgenerate", deadEnd) : crossroads("priority");
    const simulation = await startOn(net, vehicle("v", type, "", "", edges));
    const afterTick = addRider(simulation.world, { x, y, heading: 0.3, speed: 0 });
    const { seen } = watch(simulation, 40, ["v", "rider"], { afterTick });
    expect(closest(seen.v, seen.rider)).toBeGreaterThan(0.05);
    expect(closest(seen.v, seen.rider)).toBeLessThan(3);
  });

  it("turns with a continuous pose and steered wheels where there are no internal lanes", async () => {
    const simulation = await startOn(crossroads("priority", "--no-internal-links"), car("v", "WC CN"), {
      trafficStep: 1,
    });
    simulation.world.focus = { x: 0, y: 0 };
    const { v } = watch(simulation, 20, ["v"], { every: 1 }).seen;
    expect(Math.max(...steps(v, (a, b) => Math.hypot(a.x - b.x, a.y - b.y)))).toBeLessThan(0.14);
    expect(Math.max(...steps(v, (a, b) => Math.abs(a.heading - b.heading)))).toBeLessThan(0.015);
    expect(Math.max(...v.map((s) => s.steer))).toBeGreaterThan(0.15);
    expect(v.at(-1).heading).toBeCloseTo(Math.PI / 2, 3);
  });

  it("lets trams take turns on a single track", async () => {
    const places = { A: [-200, 0], P: [0, 0], Q: [200, 0], Z: [400, 0], X: [-100, 150], Y: [300, -150] };
    const nodes = Object.entries(places).map(([id, [x, y]]) => `<node id="${id}" x="${x}" y="${y}"/>`);
    const edges = ["AP", "PQ", "QY", "ZQ", "QP", "PX"].map(
      (id) => `<edge id="${id}" from="${id[0]}" to="${id[1]}" allow="tram" speed="12" spreadType="center"/>`,
    );
    const trams = (id, route) =>
      `<flow id="${id}" type="tram" begin="0" number="3" period="15"><route edges="${route}"/></flow>`;
    const routes = `<vType id="tram" vClass="tram"/>${trams("e", "AP PQ QY")}${trams("w", "ZQ QP PX")}`;
    const simulation = await startOn(convert(nodes.join(""), edges.join("")), routes);
    const referee = new Referee({ depth: 0.05, longest: 30, braking: 6 });
    advance(simulation, 300, (world) => world.tick % 50 || referee.look(world));
    expect([...referee.overlaps]).toEqual([]);
    expect(trafficStatistics(simulation.world).arrived).toBe(6);
  });
});

import { expect, it } from "vitest";
import { setStaged } from "../../../src/sim/traffic/orders/orders.ts";
import { trafficStatistics } from "../../../src/sim/traffic/state/statistics.ts";
import { trafficOf } from "../../../src/sim/traffic/state/traffic.ts";
import { clearJam } from "../../../src/sim/traffic/trips/jams.ts";
import { runWarnings } from "../../../src/sim/world/run-warnings.ts";
import { describeWith } from "../../support/needs.ts";
import { advance } from "../../support/scenarios.ts";
import { convert, makeNet } from "./nets.ts";
import { Referee } from "./referee.ts";
import { see, startOn, vehicle } from "./street.ts";
import { watch } from "./watch.ts";

const nodesAt = (places, type = "priority") =>
  Object.entries(places)
    .map(([id, [x, y]]) => `<node id="${id}" x="${x}" y="${y}" ${id === id.toLowerCase() ? "" : `type="${type}"`}/>`)
    .join("");
const twoWay = (pairs) =>
  pairs
    .flatMap(([a, b]) => [`<edge id="${a}${b}" from="${a}" to="${b}"/>`, `<edge id="${b}${a}" from="${b}" to="${a}"/>`])
    .join("");

/** Two crossroads `apart` metres from each other, where vehicles may turn round. */
const twinCrossings = (apart, type) =>
  makeNet("netconvert", "-n n.xml -e e.xml --offset.disable-normalization", {
    "n.xml": `<nodes>${nodesAt({ A: [0, 0], B: [apart, 0], w: [-150, 0], e: [apart + 150, 0], n: [0, 150], s: [0, -150], o: [apart, 150], u: [apart, -150] }, type)}</nodes>`,
    "e.xml": `<edges>${twoWay(["AB", "wA", "nA", "sA", "eB", "oB", "uB"])}</edges>`,
  });

const flow = (id, edges, period, end) =>
  `<flow id="${id}" type="car" begin="0" end="${end}" period="${period}"><route edges="${edges}"/></flow>`;

describeWith(["sumo"], "jams", () => {
  it.each(["priority", "traffic_light"])(
    "of those who want to turn round into each other's queue dissolve (%s)",
    async (type) => {
      const routes = flow("w", "wA AB BA Aw", 2, 20) + flow("e", "eB BA AB Be", 2, 20);
      const simulation = await startOn(twinCrossings(45, type), routes);
      const referee = new Referee();
      advance(simulation, 900, (world) => world.tick % 50 || referee.look(world));
      expect(trafficStatistics(simulation.world)).toMatchObject({ arrived: 20, teleports: 0 });
      expect(runWarnings(simulation.world).list().join()).toContain("left its route");
      expect([...referee.overlaps]).toEqual([]);
    },
  );

  it.each([
    [200, "out of sight", { detours: true, teleports: 0 }],
    [301, "out of sight", { detours: false, teleports: 1 }],
    [301, "in sight", { detours: true, teleports: 0 }],
  ])("in a circle that has stood %i s %s, with a detour to try, lead to %o", async (seconds, where, expected) => {
    const start = 'departPos="-10"';
    const routes = vehicle("w", "car", start, "", "wA AB Be") + vehicle("n", "car", start, "", "nA AB Be");
    const simulation = await startOn(twinCrossings(45, "allway_stop"), routes);
    const { world } = simulation;
    advance(simulation, 0.1);
    const { Drive, Request, TripLog } = world.components;
    const pair = [...world.roadUsersByName.values()];
    for (const [at, entity] of pair.entries()) {
      [Drive.heldBy[entity], Request.waited[entity], TripLog.standing[entity]] = [pair[1 - at], seconds, seconds];
    }
    if (where === "in sight") world.focus = { x: 0, y: 0 };
    clearJam(trafficOf(world), pair[0]);
    const detours = runWarnings(world).list().join().includes("left its route");
    expect({ detours, teleports: trafficStatistics(world).teleports }).toEqual(expected);
  });

  it("do not come of following a lorry into a stub that is too short to turn in", async () => {
    const net = makeNet("netconvert", "-n n.xml -e e.xml", {
      "n.xml": `<nodes>${nodesAt({ A: [0, 0], w: [-150, 0], e: [150, 0], s: [0, -14] })}</nodes>`,
      "e.xml": `<edges>${twoWay(["wA", "eA", "sA"])}</edges>`,
    });
    const routes = `<vType id="lorry" vClass="truck"/>${["lorry", "car"].map((type, at) => vehicle(type, type, `depart="${2 * at}"`, "", "wA As sA Aw")).join("")}`;
    const { trips, events } = watch(await startOn(net, routes + flow("e", "eA Aw", 4, 40)), 140, []);
    expect([trips.has("lorry"), trips.has("car"), events]).toEqual([true, true, []]);
  });

  it("leave room on a full road for one who has long waited for it", async () => {
    const blocker = `<flow id="stop" type="car" begin="0" end="600" period="3"><route edges="wA AB Be"/><stop lane="Be_0" endPos="20" duration="12"/></flow>`;
    const routes = blocker + vehicle("v", "bus", 'depart="60"', "", "nA AB Bu");
    const { trips } = watch(await startOn(twinCrossings(60, "traffic_light"), routes), 600, []);
    expect(trips.get("v").waitingTime).toBeLessThan(240);
  });

  it("do not come of a staged driver leaving room for one who gives way to it", async () => {
    const routes =
      vehicle("plug", "car", "", '<stop lane="AB_0" endPos="5" until="110"/>', "wA AB Be") +
      vehicle("bus", "bus", 'depart="10"', "", "nA AB Bu") +
      vehicle("actor", "car", 'depart="80"', "", "sA AB Bu");
    const simulation = await startOn(twinCrossings(32, "priority"), routes);
    advance(simulation, 81);
    setStaged(simulation.world, see(simulation.world, "actor").entity, true);
    const { trips, events } = watch(simulation, 90, []);
    expect([[...trips.keys()], events]).toEqual([["plug", "actor", "bus"], []]);
  });

  it("removes one vehicle from a locked ring, counts it, and never does so in sight", async () => {
    const corners = [
      [0, 0],
      [40, 0],
      [40, 40],
      [0, 40],
    ];
    const nodes = corners.map(([x, y], at) => `<node id="${at}" x="${x}" y="${y}"/>`).join("");
    const edges = corners.map((_, at) => `<edge id="r${at}" from="${at}" to="${(at + 1) % 4}"/>`).join("");
    const route = (from) => Array.from({ length: 40 }, (_, leg) => `r${(from + leg) % 4}`).join(" ");

    const cars = corners.flatMap((_, edge) =>
      [25, 10].map((at) => vehicle(`v${edge}.${at}`, "car", `departPos="${at}"`, "", route(edge))),
    );
    const simulation = await startOn(convert(nodes, edges), cars.join(""));
    const { world } = simulation;
    advance(simulation, 1);
    // From now on they need more room than the ring has.
    const { Driver } = world.components;
    for (const entity of world.roadUsersByName.values()) Driver.minGap[entity] = 25;
    world.focus = { x: 0, y: 0 };
    expect(advance(simulation, 350)).toEqual([]);
    world.focus = undefined;
    const events = advance(simulation, 20);
    expect(events.map(({ type }) => type)).toContain("teleport");
    expect(trafficStatistics(world).teleports).toBe(events.length);
  });
});

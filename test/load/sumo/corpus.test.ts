import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { compassFromHeading, DEGREE } from "../../../src/base/geometry/angles.ts";
import { signedArea } from "../../../src/base/geometry/ring.ts";
import { laneFinder, pointOnLane } from "../../../src/model/network/lane-finder.ts";
import { geoProjection } from "../../../src/model/network/projection.ts";
import { permits, VehicleClass } from "../../../src/model/network/vehicle-class.ts";
import { runCli } from "../../support/cli.ts";
import { describeWith, sharedPath, sumoHome } from "../../support/needs.ts";
import { load } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";
import { byId } from "./fixtures.ts";

const edgeCase = (name) => load(sharedPath("corpus/edge-cases", name, `${name}.sumocfg`));
const near = (...values) => values.map((value) => expect.closeTo(value, 1.7));
const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true }).flatMap((name) => (pattern.test(name) ? join(folder, name) : []));

/** A junction's `intLanes` are in the order of its requests, which gives a second way to the right of way. */
function expectRightOfWay({ links, lanes }, file) {
  const text = String(file.endsWith(".gz") ? gunzipSync(readFileSync(file)) : readFileSync(file));
  const linkByLane = new Map(links.flatMap((link, index) => link.via.map((lane) => [lanes[lane].id, index])));
  for (const [index, { to }] of links.entries())
    if (/^:.*_c\d+_0$/.test(lanes[to].id)) linkByLane.set(lanes[to].id, index);
  const [found, stated] = [[], []];
  for (const [, inside, body] of text.matchAll(/<junction [^>]*intLanes="([^"]+)"[^>]*[^/]>(.*?)<\/junction>/gs)) {
    const order = inside.split(" ").map((id) => linkByLane.get(id));
    for (const [, index, response] of body.matchAll(/index="(\d+)"\s+response="(\d+)"/g)) {
      found.push(links[order[index]].yieldsTo);
      stated.push(order.filter((_, foe) => response.at(-1 - foe) === "1"));
    }
  }
  expect(found).toEqual(stated);
  return found.length;
}

describeWith(["shared"], "the corpus", () => {
  it.each(filesIn(sharedPath("corpus"), /facts\.json$/))("loads as %s says", SLOW, async (path) => {
    const facts = JSON.parse(readFileSync(path, "utf8"));
    const { network, rider } = await load(join(dirname(path), facts.sumocfg ?? facts.net));
    const roads = network.edges.filter(({ kind }) => kind === "road");
    expect(facts).toMatchObject({
      edges: roads.length,
      lanes: roads.flatMap(({ lanes }) => lanes).length,
      junctions: network.junctions.length,
      trafficLights: network.lights.length,
    });
    expectRightOfWay(network, join(dirname(path), facts.net));
    const forBicycles = (lane) => permits(lane.allow, VehicleClass.bicycle);
    expect(laneFinder(network).nearest(rider.start.x, rider.start.y, forBicycles).distance).toBeLessThan(8);
  });

  it("is counted by inspect", async () => {
    const { stdout } = await runCli([
      "inspect",
      sharedPath("corpus/vce-paderborn-north/paderborn-north.sumo.cfg"),
      "--json",
    ]);
    expect(JSON.parse(stdout)).toMatchObject({
      edges: 547,
      lanes: 575,
      junctions: 257,
      trafficLights: 6,
      buildings: 1153,
    });
  });

  it("starts the rider at the VCE's mark, by its angle or else along the lane", async () => {
    const startOf = async (path) => {
      const { x, y, heading } = (await load(sharedPath("corpus", path))).rider.start;
      return [x, y, Math.round(compassFromHeading(heading))];
    };
    expect(await startOf("vce-grid-dooring/grid-dooring_block0.net.xml")).toEqual([188.8, 186.8, 90]);
    expect(await startOf("vce-example-intersection/network.sumocfg")).toEqual([101.6, 83.96, 0]);
    expect(await startOf("vce-paderborn-north/paderborn-north.sumo.cfg")).toEqual([8903.14, 6913.42, 329]);
  });

  it("turns every sign to face the traffic beside it", async () => {
    const { network, scenery, warnings } = await load(
      sharedPath("corpus/vce-grid-dooring/grid-dooring_block0.net.xml"),
    );
    expect([scenery.signs.length, warnings]).toEqual([100, []]);
    const isRoad = (lane) => network.edges[lane.edge].kind === "road";
    for (const { x, y, facing } of scenery.signs) {
      expect(Math.cos(laneFinder(network).nearest(x, y, isRoad).heading - facing)).toBeCloseTo(-1);
    }
  });

  it("left-hand: lanes lie on the left, and the right turn gives way to oncoming traffic", async () => {
    const { lanes, links, leftHand } = (await edgeCase("left-hand")).network;
    expect([leftHand, byId(lanes, "WC_0").shape[1], byId(lanes, "WC_1").shape[1]]).toEqual([true, 4.8, 1.6]);
    const turn = links.find(({ from, direction }) => lanes[from].id === "WC_1" && direction === "r");
    expect(turn.yieldsTo.map((foe) => lanes[links[foe].from].id)).toContain("EC_1");
  });

  it("joined-tls: one light controls two junctions", async () => {
    const { lights, links } = (await edgeCase("joined-tls")).network;
    expect(lights).toMatchObject([{ id: "Signal_7", signalCount: 12, programs: [{ phases: { length: 8 } }] }]);
    const controlled = links.filter(({ light }) => light === 0);
    expect(["signal", "junction"].map((key) => new Set(controlled.map((link) => link[key])).size)).toEqual([12, 2]);
  });

  it("tls-programs: the program loaded last runs", async () => {
    expect((await edgeCase("tls-programs")).network.lights[0].program).toBe("study");
    const bare = await load(sharedPath("corpus/edge-cases/tls-programs/tls-programs.net.xml"));
    expect(bare.network.lights[0].program).toBe("night");
  });

  it("elevation-bridge: a missing z is 0", async () => {
    const { lanes } = (await edgeCase("elevation-bridge")).network;
    const pitches = lanes.map((lane) => pointOnLane(lane, lane.length / 2).pitch / DEGREE);
    expect([Math.min(...pitches), Math.max(...pitches)]).toEqual(near(-2.86, 2.86));
  });

  it("no-internal-links: links have no lanes, and still give way", async () => {
    const { links, lanes } = (await edgeCase("no-internal-links")).network;
    expect(links.flatMap(({ via }) => via)).toEqual([]);
    for (const { state, yieldsTo } of links) expect(yieldsTo.length > 0).toBe(state === "m");
    const straight = links.find(({ from, direction }) => lanes[from].id === "WC_0" && direction === "s");
    expect([...lanes[straight.from].shape.slice(-3, -1), ...lanes[straight.to].shape.slice(0, 2)]).toEqual([
      -13.2, -1.6, 13.2, -1.6,
    ]);
  });

  it("roundabout: entering traffic gives way to the ring", async () => {
    const { links, lanes, edges, lights } = (await edgeCase("roundabout")).network;
    const onRing = (lane) => edges[lanes[lane].edge].roundabout;
    const entries = links.filter(({ from, to }) => !onRing(from) && onRing(to));
    expect([lights, entries.map(({ yieldsTo }) => yieldsTo.some((foe) => onRing(links[foe].from)))]).toEqual([
      [],
      [true, true, true, true],
    ]);
  });

  it("sidewalks-crossings: crossings are 4 m wide and have signals 12 to 15", async () => {
    const { links, lanes, edges } = (await edgeCase("sidewalks-crossings")).network;
    const zebras = links.filter(({ to }) => edges[lanes[to].edge].kind === "crossing");
    expect(zebras.map(({ to, signal }) => `${signal}: ${lanes[to].width}`).sort()).toEqual([
      "12: 4",
      "13: 4",
      "14: 4",
      "15: 4",
    ]);
    expect(edges.filter(({ kind }) => kind === "walkingArea")).toHaveLength(8);
    expect(permits(byId(lanes, "WC_0").allow, VehicleClass.passenger)).toBe(false);
  });

  it("lane-length: positions are scaled to the shape", async () => {
    const lane = (await edgeCase("lane-length")).network.lanes.find(({ length }) => length === 200);
    expect(pointOnLane(lane, 100).x - lane.shape[0]).toBeCloseTo(50);
  });

  it("net-offset: the offset is not applied twice", async () => {
    expect(byId((await edgeCase("net-offset")).network.lanes, "AB_0").shape.slice(0, 2)).toEqual([-350, 1198.4]);
  });

  it("utm-unnormalised: far from the origin nothing is rounded", async () => {
    const { outline } = byId((await edgeCase("utm-unnormalised")).scenery.buildings, "hall");
    expect(outline.slice(0, 2)).toEqual(near(482765.12, 5729948.26));
    expect(signedArea(outline)).toBeCloseTo(768, -0.3);
  });

  it("geo-polygons: shapes stand at their longitude and latitude, or by their lane", async () => {
    const { scenery, network } = await edgeCase("geo-polygons");
    expect(byId(scenery.buildings, "hall").outline.slice(0, 2)).toEqual(near(34.61, 22.83));
    expect(Object.fromEntries(scenery.pois.map(({ id, x, y }) => [id, [x, y]]))).toEqual({
      lonlat: near(138.11, -10.89),
      laneCentre: near(49.99, -1.06),
      laneRight: near(49.98, -4.06),
      fromEnd: near(194.03, -1.56),
    });
    const { lon, lat } = geoProjection(network.geo).toLonLat(138.11, -10.89);
    expect([lon, lat]).toEqual([expect.closeTo(8.752, 6), expect.closeTo(51.7199, 6)]);
  });

  it("dotted-polygon-types: four buildings, and the rest lies flat", async () => {
    const { buildings, areas } = (await edgeCase("dotted-polygon-types")).scenery;
    expect(buildings).toMatchObject([{}, {}, { levels: 5, height: 15 }, { height: 2.5 }]);
    expect(areas.map(({ cover }) => cover)).toEqual(["forest", "water", "paved", "grass", "district"]);
  });

  it("awkward-polygons: outlines run counter-clockwise, and lines are no solids", async () => {
    const { buildings, lines } = (await edgeCase("awkward-polygons")).scenery;
    expect(Object.fromEntries(buildings.map(({ id, outline }) => [id, signedArea(outline)]))).toEqual({
      concaveU: 700,
      courtyard: 800,
      touching: 200,
      clockwise: 150,
      unclosed: 150,
      repeatedPoints: 150,
    });
    expect(lines.map(({ id }) => id)).toEqual(["twoPoints", "fence"]);
  });

  it("non-ascii-ids: ids and names survive", async () => {
    const { edges, junctions } = (await edgeCase("non-ascii-ids")).network;
    expect([...edges, ...junctions].map(({ id }) => id)).toEqual(expect.arrayContaining(["Mitte_ß", "東町#0"]));
    expect(byId(edges, "south_in").name).toBe('Königstraße & "Alter Markt"');
  });

  it("gzip and config-file-lists: every file is found", async () => {
    expect((await edgeCase("gzip")).scenery.buildings).toHaveLength(1);
    expect(await edgeCase("config-file-lists")).toMatchObject({ end: 400, demand: { vehicles: { length: 2 } } });
  });
});

describeWith(["sumo"], "the nets of version 0.13 that come with SUMO", () => {
  it("have their right of way and their internal lanes in order", async () => {
    const isOld = (file) => readFileSync(file, "utf8").includes('<net version="0.13"');
    let requests = 0;
    for (const file of filesIn(join(sumoHome, "tools"), /\.net\.xml$/).filter(isOld)) {
      const { network } = await load(file);
      requests += expectRightOfWay(network, file);
    }
    expect(requests).toBeGreaterThan(0);
  });
});

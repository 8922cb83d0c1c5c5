import { describe, expect, it } from "vitest";
import { isLit } from "../../../src/view/surroundings/furniture/signal-heads.ts";
import { KERB_HEIGHT } from "../../../src/view/surroundings/map/roads.ts";
import { Texture } from "../../../src/view/surroundings/mesh/layers.ts";
import { lengthOf, slice, spotAt, subdivided } from "../../../src/view/surroundings/mesh/path.ts";
import { contains, middleOf } from "../../../src/view/surroundings/mesh/polygon.ts";
import { turnArrow } from "../../../src/view/surroundings/streets/paint.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { edgeCase, siteOf, tilesOver, trianglesOf } from "./support.ts";

const topCoatAt = (triangles, x, y) => triangles.findLast(({ corners }) => contains(corners, x, y))?.texture;
const flatAround = (site, reach) => trianglesOf(tilesOver(site, -reach, -reach, reach, reach), "flat");

function lanesWithPavementOnTop(site) {
  const { roads } = site;
  const driven = roads.network.edges.filter(({ kind }) => kind === "road").flatMap((edge) => roads.carriageway(edge));
  // The footway round a dead end touches the very end of its lanes.
  const isCovered = (lane) =>
    subdivided(slice(roads.pathOf(lane), 0.05, lengthOf(roads.pathOf(lane)) - 0.05), 2).some(({ x, y, z }) =>
      site.borders.probe(x, y, z),
    );
  return driven.filter(isCovered).map(({ id }) => id);
}

describe("streets", () => {
  it("stands a signal at the kerb by its stop line, not behind the corner's pavement", async () => {
    const site = await siteOf("town");
    const { network, pathOf } = site.roads;
    const heads = tilesOver(site, -30, -30, 30, 30).flatMap(({ lenses }) =>
      lenses.filter(({ shape }) => shape === "bicycle"),
    );
    const bikeLanes = network.lanes
      .filter((lane) => site.roads.use(lane) === "cycle" && network.edges[lane.edge].kind === "road")
      .filter((lane) => Math.hypot(pathOf(lane).at(-1).x, pathOf(lane).at(-1).y) < 30);
    expect(bikeLanes).toHaveLength(4);
    for (const lane of bikeLanes) {
      const parking = network.edges[lane.edge].lanes.slice(1, lane.index).map((one) => network.lanes[one].width);
      const kerb = spotAt(pathOf(lane), lengthOf(pathOf(lane)), -lane.width / 2 - (parking[0] ?? 0));
      expect(Math.min(...heads.map(({ x, y }) => Math.hypot(x - kerb.x, y - kerb.y)))).toBeLessThan(1.5);
    }
  });

  it("lights the lamps that each state letter means", () => {
    const lit = (letter, seconds = 0) =>
      ["red", "amber", "green", "filter"].filter((aspect) => isLit(aspect, letter, seconds)).join(" ");
    expect([..."ruGgysoO"].map((letter) => lit(letter))).toEqual([
      "red",
      "red amber",
      "green",
      "green",
      "amber",
      "red filter",
      "amber",
      "",
    ]);
    expect(lit("o", 0.7)).toBe("");
  });

  it("points a turn arrow to its side", () => {
    const sideways = (ways) =>
      turnArrow({ x: 0, y: 0, z: 0, heading: 0 }, ways).flatMap((shape) => shape.map(([, y]) => y));
    expect([Math.min(...sideways("l")), Math.max(...sideways("l"))]).toEqual([-0.08, 0.9]);
    expect([Math.min(...sideways("sr")), Math.max(...sideways("sr"))]).toEqual([-0.9, 0.3]);
  });

  it("lays no footway on a lane of the town", async () => {
    expect(lanesWithPavementOnTop(await siteOf("town"))).toEqual([]);
  });
});

describeWith(["shared"], "streets of the corpus", () => {
  it("paints a left-hand net's stop line on the north side for eastbound traffic", async () => {
    const site = await edgeCase("left-hand");
    const flat = flatAround(site, 40);
    const end = site.scene.network.lanes.find(({ id }) => id === "WC_0").shape.at(-3);
    expect(topCoatAt(flat, end - 0.6, 4.8)).toBe(Texture.paint);
    expect(topCoatAt(flat, end - 0.6, -4.8)).not.toBe(Texture.paint);
    expect(topCoatAt(flat, end - 5, 3.2)).toBe(Texture.paint);
    expect(topCoatAt(flat, end - 5, 7.5)).toBe(Texture.slabs);
  });

  it.each(["left-hand", "joined-tls", "sidewalks-crossings"])("turns every head of %s to its traffic", async (name) => {
    const site = await edgeCase(name);
    const { network } = site.scene;
    const { minX, minY, maxX, maxY } = network.bounds;
    const lenses = tilesOver(site, minX, minY, maxX, maxY).flatMap((tile) => tile.lenses);
    const signalled = network.links.filter(({ light }) => light >= 0);
    const watched = (link) => (network.edges[network.lanes[link.to].edge].kind === "crossing" ? link.to : link.from);
    const served = new Set();
    for (const lens of lenses) {
      const link = signalled.find(({ light, signal }) => site.signalOffsets[light] + signal === lens.signal);
      const lane = network.lanes[watched(link)];
      const facing = Math.cos(lens.heading - spotAt(site.roads.pathOf(lane), lane.length).heading);
      if (network.edges[lane.edge].kind === "crossing") expect(Math.abs(facing)).toBeCloseTo(1);
      else expect(facing).toBeCloseTo(-1);
      served.add(lane);
    }
    expect(served).toEqual(new Set(signalled.map((link) => network.lanes[watched(link)])));
  });

  it("paves a junction without internal lanes, and signs its minor roads", async () => {
    const site = await edgeCase("no-internal-links");
    const tiles = tilesOver(site, -40, -40, 40, 40);
    const flat = trianglesOf(tiles, "flat");
    for (let x = -13; x < 13; x += 1.1) expect(topCoatAt(flat, x, -1.6)).toBe(Texture.asphalt);
    const faces = trianglesOf(tiles, "solid").filter(({ texture }) => texture === Texture.yield);
    expect(new Set(faces.map(({ corners }) => Math.sign(middleOf(corners)[0])))).toEqual(new Set([-1, 1]));
    expect(faces.every(({ normal }) => Math.abs(normal[0]) > 0.99)).toBe(true);
  });

  it("lifts walkers on pavements and corners, but not on a zebra", async () => {
    const site = await edgeCase("sidewalks-crossings");
    const lifts = [
      [-30, 4.2],
      [-5.2, 5.2],
      [0, 5.2],
      [-30, 1.6],
    ].map(([x, y]) => site.surfaceLift(x, y, 0));
    expect(lifts).toEqual([KERB_HEIGHT, KERB_HEIGHT, 0, 0]);
  });

  it("banks up a bridge's ramps and leaves the road beneath it open", async () => {
    const site = await edgeCase("elevation-bridge");
    const [{ ground: ramp }] = tilesOver(site, 50, 1, 51, 2);
    expect(ramp.at(60, 1.6)).toBeCloseTo(4.5, 1);
    for (let y = 0; y < 90; y += 3) expect(ramp.at(3.2, y)).toBeCloseTo(0, 2);
    expect(site.surfaceLift(0, 4.2, 0)).toBe(0);
    expect(site.surfaceLift(0, 4.2, 6)).toBe(KERB_HEIGHT);
  });

  it("lays no footway on a lane of a real town", async () => {
    const site = await siteOf(sharedPath("corpus/vce-paderborn-north/paderborn-north.net.xml"));
    expect(lanesWithPavementOnTop(site)).toEqual([]);
  });
});

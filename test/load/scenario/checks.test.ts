import { describe, expect, it } from "vitest";
import { loadTexts } from "../../support/scenarios.ts";

const MAIN = {
  id: "main",
  points: [
    [0, 0],
    [600, 0],
  ],
  laneWidth: 3.25,
};
const SIDE = {
  id: "side",
  points: [
    [300, -400],
    [300, 200],
  ],
};
const on = (distance: number, road = "main"): object => ({ road, distance });

/** The rider goes from 150 to 450 m along the main road, at 5 m/s from the start. */
async function warningsOf(changes: object): Promise<string[]> {
  const rider = { start: on(150), finish: on(450), startSpeed: 5 };
  const file = { version: 1, roads: [MAIN, SIDE], scenery: { fill: false }, rider, ...changes };
  return (await loadTexts({ "a.scenario.json": JSON.stringify(file) })).warnings;
}

const pass = (conflict: object = {}, actor: object = {}): object => ({
  actors: [{ id: "a", start: on(90), route: ["main"], ...actor }],
  conflicts: [{ id: "c", actor: "a", at: on(380), clearance: 1, speed: 11, ...conflict }],
});
const inPlace = (conflict: object = {}): object => ({ ...pass({ actor: { type: "van" }, ...conflict }), actors: [] });
const across = (conflict: object = {}, actor: object = {}): object =>
  pass(
    { at: [301.6, -2.3], clearance: undefined, gap: 1, ...conflict },
    { start: on(300, "side"), route: ["side"], ...actor },
  );
const walk = (start: number[], finish: number[]): object => ({
  actors: [{ id: "w", type: "pedestrian", start, finish }],
});
const oneWay = { roads: [{ ...MAIN, oneWay: true, laneWidth: 4 }] };
const SPAWNED = { triggers: [{ time: 20, do: [{ spawn: "a" }] }] };

describe("a file is warned of", () => {
  it.each<[string, object, RegExp]>([
    ["a place beyond the finish", pass({ at: on(480) }), /"c" lies 30 m beyond the rider's finish/],
    ["a place before the start", pass({ at: on(125) }), /25 m before the rider's start/],
    ["a place behind the actor", across({}, { start: on(425, "side") }), /27 m before the start of "a"/],
    ["a place beyond the actor's finish", pass({}, { finish: on(360) }), /20 m beyond where "a" finishes/],
    ["a run that is too short", { ...pass(), duration: 40 }, /due after 46 s .* lasts 40 s/],
    ["a gap with one who overtakes", pass({ clearance: undefined, gap: 1 }), /do not cross/],
    [
      "a gap with oncoming traffic",
      pass({ clearance: undefined, gap: 1 }, { start: undefined, route: ["-main"] }),
      /do not cross/,
    ],
    [
      "a path that stops at the kerb",
      across(
        { at: [200, -5], speed: undefined },
        {
          type: "pedestrian",
          start: undefined,
          route: undefined,
          path: [
            [200, -9],
            [200, -4.5],
          ],
        },
      ),
      /do not cross/,
    ],
    ["an overtaker who starts ahead", pass({}, { start: on(195) }), /starts 45 m ahead of the rider/],
    [
      "a speed that the type lacks",
      { ...pass({}, { type: "slow" }), traffic: { types: { slow: { maxSpeed: 8 } } } },
      /11 m\/s, but the type "slow" has a maxSpeed of 8/,
    ],
    ["an overtaking at the rider's speed", pass({ speed: 5 }), /5 m\/s, which is not above the autopilot's 5/],
    [
      "too short a run-up",
      across({ speed: 13 }, { start: on(385, "side") }),
      /needs 31 m to reach 13 m\/s, and starts 12.7 m away/,
    ],
    [
      "a start at speed that is lost in waiting",
      across({ speed: 13 }, { start: on(385, "side"), startSpeed: 13 }),
      /too little run-up/,
    ],
    [
      "an actor who cannot be in time",
      across({ gap: 11 }, { start: on(10, "side") }),
      /comes too soon: "a" needs 24 s to get there, and has 19.3 s/,
    ],
    ["an actor who sets off too late", pass({}, { depart: 45 }), /comes too soon/],
    ["a street too narrow", { ...inPlace(), ...oneWay }, /no room for a clearance of 1 m: .* at most 0.\d\d m/],
    ["a clearance wider than the road", pass({ clearance: 3.6 }), /leaves at most 3.47 m to a vehicle 1.8 m wide/],
    [
      "no road behind the rider",
      { ...inPlace({ at: on(30) }), rider: { start: on(5), finish: on(35) } },
      /no road behind the rider/,
    ],
    [
      "a walk straight over the road",
      walk([200, -4.5], [203, 4.5]),
      /"w" will not cross .* path: \[\[200, -4.5\], \[203, 4.5\]\]/,
    ],
  ])("%s", async (_, changes, message) => {
    expect(await warningsOf(changes)).toEqual([expect.stringMatching(message)]);
  });

  it("an actor written in place that may not drive there", async () => {
    const net = `<net><edge id="main" from="a" to="b"><lane id="main_0" index="0" allow="bicycle" speed="8" length="600" width="6" shape="0,0 600,0"/></edge>
      <junction id="a" type="dead_end" x="0" y="0"/><junction id="b" type="dead_end" x="600" y="0"/></net>`;
    const file = { version: 1, sumo: "a.net.xml", rider: { start: on(150), finish: on(450) }, ...inPlace() };
    const { warnings } = await loadTexts({ "a.scenario.json": JSON.stringify(file), "a.net.xml": net });
    expect(warnings).toEqual(['Conflict "c" needs the type "van" on "main", where class delivery may not drive']);
  });
});

describe("a file is not warned of", () => {
  it.each<[string, object]>([
    ["a pass", pass()],
    ["a pass by an actor in place", inPlace()],
    ["a crossing", across()],
    ["a turn across the rider", across({ at: [298, -3], speed: 5 }, { start: on(90), route: ["main", "-side"] })],
    ["a pass that comes off a little further on", pass({ at: on(190) }, { start: on(45) })],
    [
      "an oncoming pass slower than the rider",
      pass({ speed: 4 }, { start: { ...on(480), direction: "backward" }, route: ["-main"] }),
    ],
    ["an overtaker ahead who is spawned once the rider has passed", { ...pass({}, { start: on(195) }), ...SPAWNED }],
    [
      "a short run-up at speed, just in time",
      across({ speed: 13 }, { start: on(375, "side"), startSpeed: 13, depart: 27 }),
    ],
    ["a clearance that just fits", pass({ clearance: 3.4 })],
    ["a conflict that is not enabled", pass({ at: on(480), enabled: false })],
    ["a walk along one pavement", walk([200, -4.5], [230, -4.5])],
    ["a walk over the road at a crossing", walk([292, -4.5], [292, 4.5])],
    ["a long walk to the other side", walk([200, -4.5], [400, 4.5])],
  ])("%s", async (_, changes) => {
    expect(await warningsOf(changes)).toEqual([]);
  });
});

import { describe, expect, it } from "vitest";
import { decidedGaps } from "../../../src/analysis/gaps.ts";
import { boxBounds } from "../../../src/base/geometry/box.ts";
import { roadUserBox } from "../../../src/sim/contact/outlines.ts";
import { demandIsExhausted } from "../../../src/sim/demand/dispatch.ts";
import { trafficOf } from "../../../src/sim/traffic/state/traffic.ts";
import { advance, startSimulation } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";
import { ride, scenarioWith } from "./support.ts";

const road = (id, from, to, keys = {}) => ({ id, points: [from, to], ...keys });

/** Notes when the outlines of eastbound members pass some places, without asking the stream. */
function roadside(places) {
  const passings = places.map(() => new Map());
  const before = new Map();
  const watch = (world) => {
    for (const [name, entity] of world.roadUsersByName) {
      if (!name.startsWith("s.")) continue;
      const { minX, maxX } = boxBounds(roadUserBox(world, entity));
      const [now, last] = [{ time: world.time, front: maxX, rear: minX }, before.get(name)];
      before.set(name, now);
      for (const [index, x] of places.entries()) {
        for (const end of ["front", "rear"]) {
          if (!(last?.[end] < x && now[end] >= x)) continue;
          const time = last.time + ((now.time - last.time) * (x - last[end])) / (now[end] - last[end]);
          passings[index].set(name, { ...passings[index].get(name), [end]: time });
        }
      }
    }
  };
  const gapsAt = (index) => {
    const times = [...passings[index].values()].filter(({ front }) => front !== undefined);
    return times.slice(1).map(({ front }, at) => front - times[at].rear);
  };
  return { watch, gapsAt, passings };
}

const within = (gaps) => gaps.map((gap) => expect.closeTo(gap, 1));

describe("a flow with gaps", () => {
  const gaps = [0.6, 2.37, 1, 4.04, 0.9];

  it.each([
    { type: "car", speed: 12.5, trafficStep: 0.1 },
    { type: "bus", speed: 9, trafficStep: 0.5 },
    { type: "lorry", speed: 16, trafficStep: 1 },
    { type: "bicycle", speed: 5, trafficStep: 0.25 },
    { type: "motorcycle", speed: 13, trafficStep: 0.02 },
  ])(
    "keeps them for a $type at a step of $trafficStep s, through short blocks",
    SLOW,
    async ({ type, speed, trafficStep }) => {
      const roads = [
        road("main", [0, 0], [220, 0], { priority: 1 }),
        ...[80, 105, 130].map((x) => road(`side${x}`, [x, -40], [x, 40])),
      ];
      const flows = [{ id: "s", type, route: ["main"], speed, gaps, begin: 0.33 }];
      const simulation = startSimulation(await scenarioWith({ roads, traffic: { flows } }, { trafficStep }));
      // Poses are true between traffic steps only where someone looks.
      simulation.world.focus = { x: 100, y: 0 };
      const { watch, gapsAt } = roadside([40, 105, 190]);
      expect(demandIsExhausted(simulation.world)).toBe(false);
      advance(simulation, 220 / speed + 20, watch);
      for (const place of [0, 1, 2]) expect(gapsAt(place)).toEqual(within(gaps));
      expect(demandIsExhausted(simulation.world)).toBe(true);
      expect(trafficOf(simulation.world).reservations.all).toEqual([]);
    },
  );

  it("runs at the lead gap until it is resumed, once", async () => {
    const flows = [{ id: "s", route: ["main"], speed: 10, leadGap: 1.5, gaps: [3, 2] }];
    const triggers = [5, 6].map((time) => ({ time, do: [{ resume: "s" }] }));
    const { watch, gapsAt } = roadside([50]);
    const events = advance(startSimulation(await scenarioWith({ traffic: { flows }, triggers })), 30, watch);
    // Members of 5 m set off every 2 s, so the one at 6 s is the first after the resume.
    expect(gapsAt(0)).toEqual(within([1.5, 1.5, 1.5, 3, 2]));
    expect(events.filter(({ type }) => type === "action-ignored")).toMatchObject([
      { time: 6, subject: "s", text: "resume: its list had begun already" },
    ]);
  });

  it("queues without a crash behind a member that is stopped", async () => {
    const flows = [{ id: "s", route: ["main"], speed: 12, gaps: [0.8, 0.8, 0.8, 0.8] }];
    const triggers = [{ time: 10, do: [{ stop: "s.0" }] }];
    const simulation = startSimulation(await scenarioWith({ traffic: { flows }, triggers }));
    advance(simulation, 25);
    const { world } = simulation;
    const bodies = [0, 1, 2, 3, 4].map((n) => boxBounds(roadUserBox(world, world.roadUsersByName.get(`s.${n}`))));
    for (const [at, { maxX }] of bodies.slice(1).entries()) expect(bodies[at].minX - maxX).toBeGreaterThan(0.1);
  });

  it.each([
    [{ gaps: [2], perHour: 100 }, "does not go with gaps"],
    [{ leadGap: 2 }, "only goes with gaps"],
    [{}, "needs perHour or gaps"],
  ])("refuses %j", async (keys, fault) => {
    await expect(scenarioWith({ traffic: { flows: [{ id: "s", route: ["main"], ...keys }] } })).rejects.toThrow(fault);
  });

  it("says at loading that a lead never ends, or that there is none to end", async () => {
    const flow = { id: "s", route: ["main"], gaps: [2] };
    const { warnings } = await scenarioWith({ traffic: { flows: [{ ...flow, leadGap: 1 }] } });
    expect(warnings).toEqual(['Flow "s" never gets to its gaps: no resume names it']);
    const triggers = [{ time: 1, do: [{ resume: "s" }] }];
    await expect(scenarioWith({ traffic: { flows: [flow] }, triggers })).rejects.toThrow("has no leadGap to end");
  });
});

describe("a rider at a stream", () => {
  const LIST = [1.8, 3.2, 2.2, 5, 3.6, 6.5];
  const town = ({
    autopilot = {},
    flow = {},
    traffic = {},
    crossing = {},
    rider = {},
    seed = 1,
    lights = [],
    at = [2.3, -16],
  }) =>
    scenarioWith({
      seed,
      roads: [
        road("main", [-150, 0], [150, 0], { priority: 1 }),
        road("lane", [0, -120], [0, 90]),
        ...[-80, 80].map((x) => road(`side${x}`, [x, -90], [x, 70])),
        road("south", [-80, -90], [80, -90]),
        road("north", [-80, 70], [80, 70]),
      ],
      crossings: [{ at: [0, 0], rightOfWay: "stop", ...crossing }, ...lights],
      rider: { start: { road: "lane", distance: 60 }, finish: { road: "lane", distance: 150 }, autopilot, ...rider },
      traffic: {
        ...traffic,
        flows: [{ id: "s", route: ["main"], speed: 12, leadGap: 1.1, gaps: LIST, reacts: false, ...flow }],
      },
      triggers: [{ at, do: [{ resume: "s" }] }],
    });
  const outcome = (events) => decidedGaps(events).map(({ gap, accepted }) => [gap, accepted]);
  const upTo = (taken) => LIST.slice(0, taken + 1).map((gap, at) => [gap, at === taken]);

  it("is reported as the outlines show it", SLOW, async () => {
    const scenario = await town({ autopilot: { criticalGap: 3.5 } });
    const { watch, passings } = roadside([2.3]);
    const { events, tracks } = ride(scenario, { afterTick: watch });
    expect(outcome(events)).toEqual(upTo(3));
    // Cars of 1.8 m drive 1.6 m south of the middle.
    const entry = tracks.rider.find(({ box }) => boxBounds(box).maxY > -2.5).time;
    const exit = tracks.rider.find(({ box }) => boxBounds(box).minY > -0.7).time;
    const times = [...passings[0].values()];
    const next = times.findIndex(({ front }) => front > entry);
    const { entryDelay, timeToSpare, position, lag } = decidedGaps(events)[3];
    expect(entryDelay).toBeCloseTo(entry - times[next - 1].rear, 1);
    expect(timeToSpare).toBeCloseTo(times[next].front - exit, 1);
    expect([position, lag]).toEqual([4, false]);
  });

  it.each([
    { criticalGap: 3.2, taken: 1, reacts: false },
    { criticalGap: 3.3, taken: 3, reacts: false },
    { criticalGap: 6, taken: 5, reacts: true },
    { criticalGap: undefined, taken: 3, reacts: false },
  ])("takes the first gap of $criticalGap s, with reacts $reacts", SLOW, async ({ criticalGap, taken, reacts }) => {
    const { events, eventsOf } = ride(await town({ autopilot: { criticalGap }, flow: { reacts } }));
    expect(outcome(events)).toEqual(upTo(taken));
    expect(eventsOf("collision")).toEqual([]);
  });

  it.each([
    { way: "across cyclists", flow: { type: "bicycle", speed: 5, start: { road: "main", distance: 110 } } },
    { way: "left across oncoming cars", rider: { start: [60, 2.3], finish: [-2.3, -40] }, at: [14, 2.3] },
  ])("is timed the same on the way $way", SLOW, async (keys) => {
    const { events, eventsOf } = ride(await town({ autopilot: { criticalGap: 4 }, ...keys }));
    expect(outcome(events)).toEqual(upTo(3));
    expect(decidedGaps(events)[3].timeToSpare).toBeGreaterThan(2);
    expect(eventsOf("collision")).toEqual([]);
  });

  it("has accepted nothing by crossing after the last vehicle", SLOW, async () => {
    const { events, eventsOf } = ride(await town({ autopilot: { criticalGap: 7 } }));
    expect(outcome(events)).toEqual(LIST.map((gap) => [gap, false]));
    expect(eventsOf("end")).toMatchObject([{ text: "the rider reached the finish" }]);
  });

  /** A rider with no route who coasts north without looking, and gets to the cars' side after about 6.5 s. */
  async function coast(flow) {
    const scenario = await scenarioWith({
      roads: [road("main", [-60, 0], [200, 0]), road("lane", [0, -60], [0, 60])],
      rider: { start: [2, -32], heading: 0, startSpeed: 5 },
      traffic: { flows: [{ id: "s", route: ["main"], speed: 12, reacts: false, ...flow }] },
    });
    return ride(scenario, { autopilot: false, seconds: 12 });
  }

  it("has taken a lag if it opened before they came, and has rejected none that went by until then", async () => {
    const { events } = await coast({ start: { road: "main", distance: 48 }, gaps: [1, 9] });
    expect(decidedGaps(events)).toMatchObject([{ gap: 9, position: 2, accepted: true, lag: true }]);
  });

  it("has no time to spare when hit", async () => {
    const { events, eventsOf } = await coast({ gaps: [1.6] });
    expect(eventsOf("collision")[0]).toMatchObject({ other: "s.1" });
    expect(decidedGaps(events)).toMatchObject([{ gap: 1.6, accepted: true, timeToSpare: 0 }]);
  });

  it.each([1, 2, 3, 4])(
    "meets the same gaps amid cars, cyclists, walkers and lights, with seed %s",
    SLOW,
    async (seed) => {
      const traffic = { vehicles: 20, cyclists: 8, walkers: 40 };
      const lights = [{ at: [-80, 0], lights: true }];
      const scenario = await town({ autopilot: { criticalGap: 6 }, traffic, seed, lights });
      const { watch, gapsAt } = roadside([-110, 0]);
      const { events, eventsOf } = ride(scenario, { afterTick: watch, seconds: 120 });
      expect(outcome(events)).toEqual(upTo(5));
      expect(gapsAt(0).slice(-LIST.length)).toEqual(within(LIST));
      expect(eventsOf("collision")).toEqual([]);
    },
  );
});

import { describe, expect, it } from "vitest";
import { Signal } from "../../../components/road-user.ts";
import { riderInbox } from "../../../src/sim/bicycle/rider-inbox.ts";
import { triggerZones } from "../../../src/sim/script/debug.ts";
import { fireTrigger } from "../../../src/sim/script/triggers.ts";
import { runWarnings } from "../../../src/sim/world/run-warnings.ts";
import { advance, startSimulation } from "../../support/scenarios.ts";
import { ride, STREET, scenarioWith, stateAt } from "./support.ts";

const rider = { start: [10, -2], finish: [500, -2], startSpeed: 5 };
const oncoming = { id: "car", route: ["-main"], speed: 10, startSpeed: 10 };
const run = async (keys, options = {}) => ride(await scenarioWith({ rider, ...keys }), { seconds: 30, ...options });
const marks = ({ eventsOf }) => eventsOf("mark").map(({ text, time }) => [text, time]);

describe("a trigger fires once", () => {
  it("when the rider enters its circle", async () => {
    const { tracks, eventsOf } = await run({ triggers: [{ id: "here", at: [60, -2.3], radius: 5, do: [] }] });
    expect(eventsOf("trigger")).toMatchObject([{ subject: "here" }]);
    expect(stateAt(tracks.rider, eventsOf("trigger")[0].time).x).toBeCloseTo(55.05, 0);
  });

  it.each([3, 8])("so many seconds before a rider at %s m/s gets to its place", async (speed) => {
    const triggers = [{ at: { road: "main", distance: 80 }, secondsBefore: 2, do: [] }];
    const { tracks, eventsOf } = await run({ rider: { ...rider, startSpeed: speed, autopilot: { speed } }, triggers });
    expect(tracks.rider.find(({ x }) => x >= 80).time - eventsOf("trigger")[0].time).toBeCloseTo(2, 1);
  });

  it("when someone else gets to its place", async () => {
    const triggers = [{ at: [500, 1.6], who: "car", do: [] }];
    const { tracks, eventsOf } = await run({ actors: [oncoming], triggers }, { watched: ["car"] });
    expect(Math.abs(stateAt(tracks.car, eventsOf("trigger")[0].time).x - 503)).toBeLessThan(1.2);
  });

  it("at a time, after another, and after a delay", async () => {
    const triggers = [
      { id: "first", time: 2, do: [{ mark: "a" }] },
      { id: "second", after: "first", delay: 1.5, do: [{ mark: "b" }, { mark: "c" }] },
      { after: "second", do: [{ mark: "d" }] },
      { time: 1, enabled: false, do: [{ mark: "never" }] },
    ];
    expect(marks(await run({ triggers }, { seconds: 6 }))).toEqual([
      ["a", 2],
      ["b", 3.5],
      ["c", 3.5],
      ["d", 3.5],
    ]);
  });

  it("at the rider's collision", async () => {
    const traffic = { parked: [{ at: [40, -2.3] }] };
    const triggers = [{ event: "collision", delay: 1, do: [{ end: "crashed" }] }];
    const { eventsOf } = await run({ rider: { ...rider, autopilot: { reaction: 10 } }, traffic, triggers });
    expect(eventsOf("end")).toMatchObject([{ text: "crashed" }]);
    expect(eventsOf("end")[0].time - eventsOf("collision")[0].time).toBeCloseTo(1, 1);
  });

  it("at the bell", async () => {
    const scenario = await scenarioWith({ triggers: [{ event: "bell", do: [{ mark: "rung" }] }] });
    const simulation = startSimulation(scenario, { rider: true });
    expect(advance(simulation, 1)).toEqual([]);
    riderInbox(simulation.world).bell = true;
    expect(advance(simulation, 1).map(({ type }) => type)).toEqual(["bell", "trigger", "mark"]);
  });

  it("or when it is told to, and the debug layer shows it", async () => {
    const { world } = startSimulation(
      await scenarioWith({ triggers: [{ id: "far", at: [9, 90], do: [{ mark: "x" }] }] }),
    );
    expect(triggerZones(world)).toEqual([{ id: "far", x: 9, y: 90, radius: 3, fired: false }]);
    expect([fireTrigger(world, "near"), fireTrigger(world, "far")]).toEqual([false, true]);
    expect(world.events.map(({ type }) => type)).toEqual(["trigger", "mark"]);
    expect(triggerZones(world)[0].fired).toBe(true);
  });
});

describe("actions", () => {
  const at = (time, ...actions) => ({ time, do: actions });

  it("spawn an actor, who waits for that, and a walker", async () => {
    const walker = { id: "walker", type: "pedestrian", start: [100, 5], finish: [140, 5], speed: 1 };
    const triggers = [at(4, { spawn: "car" }, { spawn: "walker" })];
    const { tracks } = await run({ actors: [oncoming, walker], triggers }, { watched: ["car", "walker"], seconds: 15 });
    expect(tracks.car[0].time).toBeCloseTo(4, 0);
    expect(stateAt(tracks.walker, 14).x).toBeCloseTo(110, -0.5);
  });

  it("stop and resume a vehicle", async () => {
    const triggers = [at(3, { stop: "car" }), at(12, { resume: "car" })];
    const { tracks, eventsOf } = await run({ actors: [oncoming], triggers }, { watched: ["car"] });
    expect([2.9, 11.9, 25].map((time) => Math.round(stateAt(tracks.car, time).speed))).toEqual([10, 0, 10]);
    expect(eventsOf("stimulus")).toMatchObject([{ subject: "car", text: "stop", time: 3 }]);
  });

  it("resume a vehicle from a stop without a duration", async () => {
    const actors = [{ ...oncoming, stops: [{ at: [550, 2] }] }];
    const { tracks } = await run({ actors, triggers: [at(20, { resume: "car" })] }, { watched: ["car"] });
    expect(stateAt(tracks.car, 19.9).x).toBeCloseTo(550, 0);
    expect(stateAt(tracks.car, 29).x).toBeLessThan(500);
  });

  it.each(["car", "row.1"])("set the signals and doors of %s", async (name) => {
    const traffic = { parked: [{ id: "row", at: [300, 10], count: 2 }] };
    const triggers = [
      at(1, { signals: name, set: ["hazard", "frontLight"] }),
      at(2, { door: name }, { door: name, side: "right" }),
      at(3, { door: name, open: false }),
    ];
    const { tracks } = await run({ actors: [oncoming], traffic, triggers }, { watched: [name], seconds: 4 });
    const lamps = Signal.hazard | Signal.frontLight;
    expect([1.5, 2.5, 3.5].map((time) => stateAt(tracks[name], time).signals)).toEqual([
      lamps,
      lamps | Signal.leftDoor | Signal.rightDoor,
      lamps | Signal.rightDoor,
    ]);
  });

  it("set a light, and give it back to its plan", async () => {
    const roads = [
      {
        id: "main",
        points: [
          [0, 0],
          [600, 0],
        ],
      },
      {
        id: "side",
        points: [
          [300, -80],
          [300, 80],
        ],
      },
    ];
    const crossings = [{ id: "x", at: [300, 0], lights: { manual: { main: 1, side: 0 } } }];
    const triggers = [at(1, { light: "x", road: "west", status: "orange" }), at(2, { light: "x", status: "auto" })];
    const simulation = startSimulation(await scenarioWith({ roads, crossings, triggers }));
    const { arms } = simulation.world.scenario.network.lights[0];
    const letterAfter = (seconds) => {
      advance(simulation, seconds);
      const letterOf = (arm) => simulation.world.signals.letters[arms.find(({ name }) => name === arm).signals[0]];
      return String.fromCharCode(letterOf("main.west"), letterOf("main.east")).toLowerCase();
    };
    expect([0.5, 1, 1].map(letterAfter)).toEqual(["gg", "yg", "gg"]);
  });

  it("warn the rider, by a message from a vehicle", async () => {
    const triggers = [at(1, { warn: "Look <out>", from: "car", intensity: 0.5 })];
    const { events } = await run({ actors: [oncoming], triggers }, { seconds: 2 });
    expect(events.slice(1)).toMatchObject([
      { type: "wireless", subject: "car", y: expect.closeTo(1.6) },
      { type: "warning", text: "Look <out>", value: 0.5 },
      { type: "stimulus", subject: "car" },
    ]);
  });

  it("warn of a vehicle that is not on the road", async () => {
    const { world } = await run(
      { actors: [{ ...oncoming, depart: 99 }], triggers: [at(1, { door: "car" })] },
      { seconds: 2 },
    );
    expect(runWarnings(world).list()).toEqual([expect.stringMatching(/not on the road.*"car"/)]);
  });
});

describe("an action with no effect", () => {
  const [stop, door, hazard] = [{ stop: "car" }, { door: "car" }, { signals: "car", set: ["hazard"] }];
  const red = { light: "x", status: "red" };
  const town = {
    roads: [
      ...STREET,
      {
        id: "side",
        points: [
          [300, -80],
          [300, 80],
        ],
      },
    ],
    crossings: [{ id: "x", at: [300, 0], lights: { manual: { main: 1, side: 0 } } }],
  };

  it.each([
    ["stop: it was stopped already", [stop], stop, {}],
    ["stop: its vehicle was not on the road", [], stop, { depart: 99 }],
    ["resume: it was not stopped", [], { resume: "car" }, {}],
    ["door: it was open already", [door], door, {}],
    ["door: it was shut already", [], { ...door, open: false }, {}],
    ["signals: they were set already", [hazard], hazard, {}],
    ["light: it was held so already", [red], red, {}],
    ["light: it followed its plan already", [], { light: "x", status: "auto" }, {}],
  ])("gives no stimulus, and says %s", async (text, before, action, actor) => {
    const triggers = [
      { time: 1, do: before },
      { time: 1.2, do: [action] },
    ];
    const { events, world } = await run({ ...town, actors: [{ ...oncoming, ...actor }], triggers }, { seconds: 2 });
    expect(events.filter(({ time }) => time > 1.1)).toMatchObject([
      { type: "trigger" },
      { type: "action-ignored", text },
    ]);
    expect(runWarnings(world).list()).toEqual([expect.stringContaining(text.split(": ")[1])]);
  });

  it("on what the rider sees gives no stimulus: a stop of one that stands, which then stays", async () => {
    const actors = [{ ...oncoming, stops: [{ at: [550, 2], duration: 5 }] }];
    const { tracks, eventsOf } = await run({ actors, triggers: [{ time: 11, do: [stop] }] }, { watched: ["car"] });
    expect(stateAt(tracks.car, 29).x).toBeCloseTo(550, 0);
    expect(eventsOf("stimulus")).toEqual([]);
  });
});

describe("a stop on a conflict's actor", () => {
  const staged = (...triggers) =>
    run(
      {
        roads: [
          { ...STREET[0], priority: 1 },
          {
            id: "side",
            points: [
              [110, -120],
              [110, 80],
            ],
          },
        ],
        actors: [{ id: "car", route: ["side"] }],
        conflicts: [{ id: "cut", actor: "car", at: [111.6, -2], gap: 1, speed: 8, commit: 4 }],
        triggers,
      },
      { watched: ["car"] },
    );
  const stopAt = (y) => ({ id: "halt", at: [111.6, y], who: "car", radius: 1, do: [{ stop: "car" }] });

  it.each([
    ["before", -70, ["stop"]],
    ["after", -18, ["cut", "stop"]],
  ])("%s the commit stops it, and the conflict is missed", async (_, y, stimuli) => {
    const { tracks, eventsOf } = await staged(stopAt(y));
    expect(tracks.car.at(-1)).toMatchObject({ speed: 0, y: expect.toSatisfy((at) => at < y + 10) });
    expect(eventsOf("stimulus").map(({ text }) => text)).toEqual(stimuli);
    expect(eventsOf("conflict")).toEqual([]);
    expect(eventsOf("conflict-missed")).toMatchObject([{ text: "cut: the actor was stopped" }]);
  });

  it("leaves the conflict to take place if it is resumed in time", async () => {
    const { eventsOf } = await staged({ time: 1, do: [{ stop: "car" }] }, { time: 3, do: [{ resume: "car" }] });
    expect(eventsOf("conflict")).toHaveLength(1);
  });
});

describe("the finish", () => {
  it("of a loop counts only once the loop has been ridden", async () => {
    const roads = [
      { id: "ring", circle: { centre: [0, 0], radius: 30 }, oneWay: true },
      {
        id: "spur",
        points: [
          [-30, 0],
          [-90, 0],
        ],
      },
    ];
    const loop = { start: { road: "ring", distance: 5 }, finish: { road: "ring", distance: 2 }, startSpeed: 5 };
    const { eventsOf } = await run({ roads, rider: loop }, { seconds: 90 });
    expect(eventsOf("end")[0].time).toBeGreaterThan(35);
  });
});

import { describe, expect, it } from "vitest";
import { SLOW } from "../../support/tiers.ts";
import { closestApproach, ride, scenarioWith, stateAt, timeGap } from "./support.ts";

const SPEEDS = [3, 5.5, 8];
const steady = (speed) => ({ startSpeed: speed, autopilot: { speed, reaction: 10 } });

const CROSSROADS = [
  {
    id: "main",
    points: [
      [-400, 0],
      [100, 0],
    ],
    bikeLane: true,
    priority: 1,
  },
  {
    id: "side",
    points: [
      [0, -200],
      [0, 200],
    ],
  },
];
const WAYS = {
  "from the right": { route: ["side"], start: { road: "side", distance: 110 }, speed: 9 },
  "from the left": { route: ["-side"], start: { road: "side", distance: 290, direction: "backward" }, speed: 9 },
  "turning right": { route: ["main", "-side"], start: { road: "main", distance: 195 }, speed: 5 },
  "turning left": {
    route: ["-main", "-side"],
    start: { road: "main", distance: 490, direction: "backward" },
    speed: 6,
  },
};

function crossing({ speed, gap, way = "from the right", type = "car", rider = {}, conflict = {}, keys = {} }) {
  const { speed: actorSpeed, ...journey } = WAYS[way];
  return scenarioWith({
    roads: CROSSROADS,
    rider: {
      start: { road: "main", distance: 210 },
      finish: { road: "main", distance: 450 },
      ...steady(speed),
      ...rider,
    },
    actors: [{ id: "actor", type, ...journey }],
    conflicts: [{ id: "meeting", actor: "actor", at: [0, -4], gap, speed: actorSpeed, ...conflict }],
    ...keys,
  });
}

function passing({ speed, clearance, road = {}, actor = {}, keys = {} }) {
  return scenarioWith({
    roads: [
      {
        id: "main",
        points: [
          [0, 0],
          [500, 0],
        ],
        ...road,
      },
    ],
    rider: { start: { road: "main", distance: 100 }, finish: { road: "main", distance: 320 }, ...steady(speed) },
    actors: [{ id: "actor", route: ["main"], start: { road: "main", distance: 30 }, ...actor }],
    conflicts: [{ actor: "actor", at: { road: "main", distance: 230 }, clearance, speed: 12 }],
    ...keys,
  });
}

const run = async (scenario, options = {}) => ride(await scenario, { watched: ["actor"], ...options });

describe("a staged gap", () => {
  const cases = Object.keys(WAYS).flatMap((way) =>
    SPEEDS.flatMap((speed) => [0.5, 2, -1].map((gap) => ({ way, speed, gap }))),
  );
  it.each(cases)("is within 0.15 s of $gap s for a car $way at $speed m/s", SLOW, async (options) => {
    const { tracks, eventsOf } = await run(crossing(options));
    expect(Math.abs(timeGap(tracks.rider, tracks.actor) - options.gap)).toBeLessThan(0.15);
    expect(eventsOf("conflict")).toMatchObject([{ text: "meeting", subject: "actor" }]);
    expect(eventsOf("conflict-missed")).toEqual([]);
  });

  it.each(["bus", "lorry", "bicycle"])("holds for a %s", SLOW, async (type) => {
    const way = type === "bicycle" ? "from the right" : "turning right";
    const { tracks } = await run(crossing({ speed: 4, gap: 1, type, way, conflict: { speed: 4.5 } }));
    expect(Math.abs(timeGap(tracks.rider, tracks.actor) - 1)).toBeLessThan(0.15);
  });

  it("is met at the actor's stated speed, after a stimulus at the commit", async () => {
    const { tracks, eventsOf } = await run(crossing({ speed: 5, gap: 1, conflict: { commit: 3 } }));
    const [[stimulus], [conflict]] = [eventsOf("stimulus"), eventsOf("conflict")];
    expect(stateAt(tracks.actor, conflict.time).speed).toBeCloseTo(9, 0);
    expect(stimulus).toMatchObject({ subject: "actor", text: "meeting" });
    expect(Math.abs(conflict.time - stimulus.time - 3)).toBeLessThan(0.25);
  });

  it.each(SPEEDS)("holds for a car that turns across a rider in its own lane, at %s m/s", SLOW, async (speed) => {
    const keys = { roads: CROSSROADS.map((road) => ({ ...road, bikeLane: false })) };
    const { tracks, eventsOf } = await run(crossing({ speed, gap: 1, way: "turning right", keys }));
    expect(Math.abs(timeGap(tracks.rider, tracks.actor) - 1)).toBeLessThan(0.15);
    expect(eventsOf("collision")).toEqual([]);
  });

  it.each([0, 1, 2, 3])("holds across a stream with priority that begins at %s s", SLOW, async (begin) => {
    const keys = { traffic: { flows: [{ id: "oncoming", route: ["-main"], perHour: 900, begin }] } };
    const { tracks, eventsOf } = await run(crossing({ speed: 5, gap: 1, keys }));
    expect(eventsOf("conflict-missed")).toEqual([]);
    expect(Math.abs(timeGap(tracks.rider, tracks.actor) - 1)).toBeLessThan(0.15);
  });

  it.each([
    ["a manual red light", { manual: { main: 1, side: 0 } }],
    ["lights on a plan", true],
  ])("holds at %s, where the rider has green", SLOW, async (_, lights) => {
    const keys = { crossings: [{ at: [0, 0], lights }] };
    const { tracks, eventsOf } = await run(crossing({ speed: 5, gap: 1, keys }));
    expect(eventsOf("conflict-missed")).toEqual([]);
    expect(Math.abs(timeGap(tracks.rider, tracks.actor) - 1)).toBeLessThan(0.15);
    expect(Math.min(...tracks.rider.map(({ speed }) => speed))).toBeGreaterThan(4.5);
  });

  it("holds for a pedestrian who walks over a zebra", SLOW, async () => {
    const actors = [{ id: "actor", type: "pedestrian", start: [-25, -6], finish: [-25, 6] }];
    const conflict = { at: [-8, -4], speed: undefined };
    const { tracks, eventsOf } = await run(crossing({ speed: 5, gap: 1, conflict, keys: { actors } }));
    expect(eventsOf("conflict-missed")).toEqual([]);
    expect(Math.abs(timeGap(tracks.rider, tracks.actor) - 1)).toBeLessThan(0.15);
  });

  it("leaves the actor standing until an ordinary drive gets it there", async () => {
    const { tracks } = await run(crossing({ speed: 5, gap: 1 }));
    expect(stateAt(tracks.actor, 20).speed).toBe(0);
    expect(stateAt(tracks.actor, 20).y).toBeLessThan(-89);
  });

  it("of 0 is a collision", async () => {
    const { eventsOf } = await run(crossing({ speed: 5, gap: 0 }), { seconds: 45 });
    expect([eventsOf("collision")[0].subject, eventsOf("collision")[0].other].sort()).toEqual(["actor", "ego-vehicle"]);
  });

  it("holds for a rider who first stands and then speeds up", async () => {
    const scenario = await crossing({ speed: 6, gap: 1, rider: { startSpeed: 0 } });
    const standFirst = (world, rider) => {
      if (world.time < 20) world.components.Motion.speed[rider] = 0;
    };
    const { tracks } = await run(scenario, { afterTick: standFirst });
    expect(Math.abs(timeGap(tracks.rider, tracks.actor) - 1)).toBeLessThan(0.15);
  });

  it("grows when the rider brakes after the commit, because the actor no longer adapts", SLOW, async () => {
    const triggers = [{ at: [0, -4], secondsBefore: 2.5, do: [{ warn: "Brake" }] }];
    const rider = { autopilot: { speed: 5, reaction: 0.5 } };
    const { tracks } = await run(crossing({ speed: 5, gap: 1, rider, keys: { triggers } }));
    expect(timeGap(tracks.rider, tracks.actor)).toBeGreaterThan(2);
  });
});

describe("a staged clearance", () => {
  const cases = SPEEDS.flatMap((speed) => [0.3, 1.2, 2.5].map((clearance) => ({ speed, clearance })));
  it.each(cases)("is within 5 cm of $clearance m at $speed m/s, at the stated place", SLOW, async (options) => {
    const { tracks, eventsOf } = await run(passing(options));
    expect(Math.abs(closestApproach(tracks.rider, tracks.actor).distance - options.clearance)).toBeLessThan(0.05);
    const { time } = eventsOf("conflict")[0];
    expect(Math.abs(stateAt(tracks.rider, time).x - 230)).toBeLessThan(2);
    expect(stateAt(tracks.actor, time).speed).toBeCloseTo(12, 0);
  });

  it.each([
    ["beside a bike lane", { road: { bikeLane: true } }],
    [
      "in a left bend",
      {
        road: {
          points: [
            [0, 0],
            [200, -60],
            [400, 60],
          ],
        },
      },
    ],
    [
      "in a right bend",
      {
        road: {
          points: [
            [0, 0],
            [200, 60],
            [400, -60],
          ],
        },
      },
    ],
    ["where traffic keeps left", { keys: { drivingSide: "left" } }],
    ["for a lorry", { actor: { type: "lorry" } }],
    [
      "for an oncoming car",
      { actor: { route: ["-main"], start: { road: "main", distance: 400, direction: "backward" } } },
    ],
  ])("holds %s", async (_, options) => {
    const { tracks } = await run(passing({ speed: 5, clearance: 0.6, ...options }));
    expect(Math.abs(closestApproach(tracks.rider, tracks.actor).distance - 0.6)).toBeLessThan(0.05);
  });
});

describe("a rider who keeps their own line", () => {
  const pedalOn = (world, rider) => {
    world.components.Motion.speed[rider] = 5;
  };
  const options = { autopilot: false, afterTick: pedalOn };

  it("is passed by the clearance, though they double their speed late", async () => {
    const scenario = await passing({ speed: 3, clearance: 1 });
    scenario.rider.start.speed = 0;
    const afterTick = ({ time }) => Object.assign(scenario.script.autopilot, { speed: time > 30 ? 6 : 3 });
    const { tracks, eventsOf } = await run(scenario, { afterTick });
    expect(eventsOf("conflict")).toHaveLength(1);
    expect(Math.abs(closestApproach(tracks.rider, tracks.actor).distance - 1)).toBeLessThan(0.05);
  });

  it("is passed by the clearance, though they drift across the lane", async () => {
    const rider = { start: [100, -2.6], heading: 89.4, finish: [320, -2] };
    const { tracks } = await run(passing({ clearance: 0.8, keys: { rider } }), options);
    const closest = closestApproach(tracks.rider, tracks.actor);
    expect(closest.rider.y).toBeGreaterThan(-1.4);
    expect(Math.abs(closest.distance - 0.8)).toBeLessThan(0.05);
  });

  it("gets the gap, though they ride on the pavement", async () => {
    const rider = { start: [-190, -6.5], heading: 90 };
    const { tracks } = await run(crossing({ speed: 5, gap: 1, way: "turning right", rider }), options);
    expect(Math.abs(timeGap(tracks.rider, tracks.actor) - 1)).toBeLessThan(0.15);
  });
});

describe("a conflict that cannot be staged", () => {
  it("is reported when the rider comes too soon, and the actor drives on", async () => {
    const triggers = [{ event: "conflict-missed", do: [{ mark: "void" }] }];
    const rider = { start: { road: "main", distance: 370 } };
    const { tracks, eventsOf } = await run(crossing({ speed: 8, gap: 1, rider, keys: { triggers } }));
    expect(eventsOf("conflict-missed")).toMatchObject([{ subject: "actor", text: "meeting: the rider came too soon" }]);
    expect(eventsOf("conflict")).toEqual([]);
    expect(eventsOf("mark")).toHaveLength(1);
    expect(tracks.actor.at(-1).y).toBeGreaterThan(-60);
  });

  it("is reported when another actor stands in the way", async () => {
    const actors = [
      { id: "actor", route: ["side"], start: { road: "side", distance: 110 } },
      { id: "broken", route: ["side"], start: { road: "side", distance: 170 } },
    ];
    const keys = { actors, triggers: [{ time: 0.2, do: [{ stop: "broken" }] }] };
    const { eventsOf } = await run(crossing({ speed: 5, gap: 1, keys }), { seconds: 45 });
    expect(eventsOf("conflict-missed")).toMatchObject([{ text: "meeting: the actor was held up" }]);
    expect(eventsOf("conflict")).toEqual([]);
  });

  it("is reported when the actor never came", async () => {
    const triggers = [{ time: 1000, do: [{ spawn: "actor" }] }];
    const { eventsOf } = await run(crossing({ speed: 8, gap: 1, keys: { triggers } }));
    expect(eventsOf("conflict-missed")).toMatchObject([{ text: "meeting: the actor was not on the road" }]);
  });

  it("is reported when the paths do not cross", async () => {
    const keys = { actors: [{ id: "actor", route: ["-main"] }] };
    const { eventsOf } = await run(crossing({ speed: 8, gap: 1, keys }));
    expect(eventsOf("conflict-missed")).toMatchObject([{ text: "meeting: their paths did not cross" }]);
  });

  it("does not run down a rider who stops in the actor's way", async () => {
    const stopShort = (world, rider) => {
      if (world.components.Pose.x[rider] > -30) world.components.Motion.speed[rider] = 0;
    };
    const keys = { roads: [{ ...CROSSROADS[0], bikeLane: false }, CROSSROADS[1]] };
    const scenario = crossing({ speed: 5, gap: 0.5, way: "turning right", keys });
    const { eventsOf } = await run(scenario, { seconds: 55, afterTick: stopShort });
    expect(eventsOf("collision")).toEqual([]);
  });
});

describe("an action on a conflict's actor", () => {
  it("swerves by its own metres, and the clearance is judged though the ride ends with the pass", async () => {
    const triggers = [
      { at: { road: "main", distance: 230 }, secondsBefore: 1.9, do: [{ swerve: "actor", by: -0.5, seconds: 1 }] },
      { after: "actor", delay: 1.2, do: [{ end: "done" }] },
    ];
    const { tracks, eventsOf } = await run(passing({ speed: 5, clearance: 1.5, keys: { triggers } }));
    expect(Math.abs(closestApproach(tracks.rider, tracks.actor).distance - 1)).toBeLessThan(0.1);
    expect(eventsOf("conflict-missed")).toMatchObject([{ text: expect.stringContaining("the clearance was") }]);
  });

  it.each([3, 7])("finds it at its speed from the commit on, for a rider at %s m/s", SLOW, async (speed) => {
    const keys = { triggers: [{ who: "actor", at: [1.6, -36], radius: 1, do: [{ stop: "actor", rate: 3 }] }] };
    const { eventsOf } = await run(crossing({ speed, gap: 0, conflict: { commit: 4 }, keys }), { seconds: 70 });
    expect(eventsOf("conflict-missed")).toEqual([]);
    expect(Math.abs(eventsOf("conflict")[0].value - 9)).toBeLessThan(0.3);
    expect(eventsOf("stimulus").filter(({ text }) => text === "meeting")).toHaveLength(1);
  });

  it("that keeps it far away is no meeting", SLOW, async () => {
    const keys = { triggers: [{ time: 1, do: [{ stop: "actor", rate: 3 }] }] };
    const { eventsOf } = await run(crossing({ speed: 8, gap: 1, keys }));
    expect(eventsOf("conflict-missed")).toMatchObject([{ text: "meeting: an action kept the actor away" }]);
  });

  it("gives the timing back with resume", SLOW, async () => {
    const triggers = [
      { time: 1, do: [{ stop: "actor", rate: 3 }] },
      { time: 2, do: [{ resume: "actor" }] },
    ];
    const { tracks } = await run(crossing({ speed: 5, gap: 1, keys: { triggers } }));
    expect(Math.abs(timeGap(tracks.rider, tracks.actor) - 1)).toBeLessThan(0.15);
  });
});

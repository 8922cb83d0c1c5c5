import { describe, expect, it } from "vitest";
import { analyseRecording } from "../../../src/analysis/result.ts";
import { MemorySink } from "../../../src/app/ride/memory-sink.ts";
import { recordRide } from "../../../src/app/ride/record-ride.ts";
import { Ride } from "../../../src/app/ride/ride.ts";
import { isOnRoad } from "../../../src/model/walks/legs.ts";
import { riderInbox } from "../../../src/sim/bicycle/rider-inbox.ts";
import { openBytes } from "../../support/recordings.ts";
import { SLOW } from "../../support/tiers.ts";
import { ride, scenarioWith, stateAt, timeGap } from "./support.ts";

const CROSSROADS = [
  {
    id: "main",
    points: [
      [-200, 0],
      [100, 0],
    ],
    priority: 1,
  },
  {
    id: "side",
    points: [
      [0, -80],
      [0, 80],
    ],
  },
];
const walker = (keys) => ({ vehicle: "pedestrian", ...keys });
/** Down the side road, over the main road. */
const ACROSS_MAIN = walker({ start: [-4.45, 25], finish: [-4.45, -15] });
const STRAIGHT_OVER = walker({
  path: [
    [150, -22],
    [150, 7],
  ],
});
const CARS = { id: "cars", route: ["main"], perHour: 1200 };
const isFinished = ({ eventsOf }) => eventsOf("end").some(({ text }) => text === "the rider reached the finish");

/** Records a walk, and analyses it with the scenario that the recording holds. Without `keysAt`, the autopilot walks. */
async function measured(keys, seconds, keysAt) {
  const walk = new Ride(await scenarioWith(keys), { settings: { rider: true, autopilot: !keysAt }, end: seconds });
  const sink = new MemorySink();
  await recordRide(walk, () => sink);
  while (!walk.isOver) {
    Object.assign(riderInbox(walk.world), keysAt?.(walk.world.time));
    walk.step();
  }
  await walk.finished;
  const recording = await openBytes(sink.bytes());
  return (await analyseRecording(recording, "", await recording.scenario())).result;
}

describe("a walk", () => {
  it.each(["right", "left"])(
    "keeps to pavements and the crossing, with traffic on the %s",
    SLOW,
    async (drivingSide) => {
      const scenario = await scenarioWith({
        drivingSide,
        roads: CROSSROADS,
        rider: walker({ start: [-25, 4.45], finish: [-4.45, -15] }),
      });
      const walked = ride(scenario);
      const onRoad = walked.tracks.rider.filter(({ x, y }) => isOnRoad(scenario.network, { x, y, z: 0 }, 0));
      const { lanes } = scenario.network;
      const [zebraX] = lanes[scenario.rider.walk.kerbs[0].link.to].shape;
      expect(isFinished(walked)).toBe(true);
      expect(onRoad.length).toBeGreaterThan(400);
      expect(Math.max(...onRoad.map(({ x }) => Math.abs(x - zebraX)))).toBeLessThan(1);
    },
  );

  it("follows named roads on the side that traffic keeps to", async () => {
    const { rider } = await scenarioWith({ roads: CROSSROADS, rider: walker({ route: ["main", "side"] }) });
    expect(rider.start).toMatchObject({ x: expect.closeTo(-194, 0), y: expect.closeTo(-4.45, 0) });
    expect([rider.walk.xs.at(-1), rider.walk.ys.at(-1)]).toEqual([expect.closeTo(4.45, 0), expect.closeTo(77, 0)]);
    expect(rider.walk.kerbs).toHaveLength(2);
  });

  it("leads round a bollard on the pavement", SLOW, async () => {
    const scenery = { fill: false, objects: [{ kind: "bollard", at: [28, -4.45] }] };
    const walked = ride(await scenarioWith({ scenery, rider: walker({ start: [20, -4.45], finish: [36, -4.45] }) }), {
      seconds: 20,
    });
    expect(walked.eventsOf("collision")).toEqual([]);
    expect(isFinished(walked)).toBe(true);
  });

  it("passes outside a house that juts into the pavement", SLOW, async () => {
    const scenery = {
      fill: false,
      buildings: [
        {
          outline: [
            [22, -5.5],
            [30, -3.9],
            [30, -14],
            [22, -14],
          ],
        },
      ],
    };
    const walked = ride(await scenarioWith({ scenery, rider: walker({ start: [20, -4.45], finish: [36, -4.45] }) }), {
      seconds: 20,
    });
    expect(walked.eventsOf("collision")).toEqual([]);
    expect(isFinished(walked)).toBe(true);
  });

  it("goes on by the seed without a route", SLOW, async () => {
    const { tracks } = ride(await scenarioWith({ roads: CROSSROADS, rider: walker({ start: [-20, -4.45] }) }), {
      seconds: 40,
    });
    expect(tracks.rider.reduce((sum, { speed }) => sum + speed / 100, 0)).toBeGreaterThan(50);
  });

  it.each([
    [
      {
        path: [
          [0, 0],
          [9, 9],
        ],
      },
      "only for a pedestrian",
    ],
    [
      walker({
        path: [
          [0, 0],
          [9, 9],
        ],
        finish: [9, 9],
      }),
      "does not go with a path",
    ],
    [
      walker({
        path: [
          [0, 0],
          [0, 0],
        ],
      }),
      "within 0.5 m",
    ],
    [walker({ route: ["mian"] }), "main"],
  ])("is refused for %j", async (rider, message) => {
    await expect(scenarioWith({ rider })).rejects.toThrow(message);
  });

  it("says so where the far pavement is reached only by a long way round", async () => {
    const { warnings } = await scenarioWith({ rider: walker({ start: [300, -4.45], finish: [300, 4.45] }) });
    expect(warnings.join()).toContain("path: [[300, -4.5], [300, 4.5]]");
  });
});

describe("drivers", SLOW, () => {
  it("stop at a zebra for the rider on foot", async () => {
    const walked = ride(
      await scenarioWith({ roads: CROSSROADS, rider: ACROSS_MAIN, traffic: { flows: [{ ...CARS, perHour: 1800 }] } }),
    );
    expect(isFinished(walked)).toBe(true);
    expect(walked.eventsOf("collision")).toEqual([]);
    // Well before it would lose patience.
    expect(walked.world.time).toBeLessThan(40);
  });

  it("neither slow nor pull out for one on the pavement", async () => {
    const actors = [{ id: "car", start: [5, -1.6], route: ["main"], speed: 12, startSpeed: 12 }];
    const rider = walker({ start: [80, -3.7], heading: 90 });
    const { tracks } = ride(await scenarioWith({ rider, actors }), { seconds: 10, watched: ["car"], autopilot: false });
    expect(Math.min(...tracks.car.map(({ speed }) => speed))).toBeGreaterThan(11.5);
    expect(Math.max(...tracks.car.map(({ y }) => Math.abs(y + 1.6)))).toBeLessThan(0.05);
  });

  it.each([
    [true, 0],
    [false, 1],
  ])("with reacts: %s, run into one who stands in their lane %i times", async (reacts, times) => {
    const actors = [{ id: "car", start: [5, -1.6], route: ["main"], speed: 12, startSpeed: 12, reacts }];
    const rider = walker({ start: [80, -1.6], heading: 0 });
    const { eventsOf } = ride(await scenarioWith({ rider, actors }), { seconds: 12, autopilot: false });
    expect(eventsOf("collision")).toHaveLength(times);
  });
});

describe("staging for a rider on foot", SLOW, () => {
  it.each([
    [1, 1.5],
    [1.4, -2],
    [1.8, 1.5],
  ])("at %s m/s delivers a gap of %s s", async (speed, gap) => {
    const scenario = await scenarioWith({
      rider: { ...STRAIGHT_OVER, autopilot: { speed, reaction: 10 } },
      actors: [{ id: "car", start: [50, -1.6], route: ["main"], reacts: false }],
      conflicts: [{ actor: "car", at: [150, -1.6], gap, speed: 10 }],
    });
    const { tracks, eventsOf } = ride(scenario, { watched: ["car"] });
    expect(scenario.warnings).toEqual([]);
    expect(eventsOf("conflict")).toHaveLength(1);
    expect(Math.abs(timeGap(tracks.rider, tracks.car) - gap)).toBeLessThan(0.15);
  });

  it("offers a flow's gaps at the kerb, and the autopilot takes the first long one", async () => {
    const flow = {
      id: "cars",
      start: [60, -1.6],
      route: ["main"],
      speed: 10,
      gaps: [3, 3, 2, 3, 2, 6, 2],
      reacts: false,
    };
    const walked = ride(await scenarioWith({ rider: STRAIGHT_OVER, traffic: { flows: [flow] } }));
    expect(walked.eventsOf("gap-rejected").length).toBeGreaterThan(1);
    expect(stateAt(walked.tracks.rider, walked.eventsOf("gap-offered")[0].time).y).toBeGreaterThan(-6.2);
    expect(walked.eventsOf("gap-offered").at(-1).value).toBeCloseTo(6, 1);
    expect(walked.eventsOf("gap-accepted")).toHaveLength(1);
    expect(walked.eventsOf("gap-crossed")[0].value).toBeGreaterThan(2);
    expect(walked.eventsOf("collision")).toEqual([]);
  });
});

describe("the measures of a walk", SLOW, () => {
  const rider = walker({ start: [-4.45, 14], finish: [-4.45, -15] });
  const overZebra = async (keys) => {
    const {
      network,
      rider: { walk },
    } = await scenarioWith({ ...keys, rider });
    const [x] = network.lanes[walk.kerbs[0].link.to].shape;
    return walker({
      path: [
        [x, 6],
        [x, -6],
      ],
    });
  };

  it("count a crossing that is entered at red, which the autopilot never does", async () => {
    const keys = { roads: CROSSROADS, crossings: [{ at: [0, 0], lights: { green: 20 } }] };
    const over = await overZebra(keys);
    const counts = [];
    for (const wait of [2, 28]) {
      const result = await measured({ ...keys, rider: over }, 60, (time) => ({ power: Number(time > wait) }));
      counts.push(result.redLightCrossings);
    }
    expect(counts.sort()).toEqual([0, 1]);
    expect(await measured({ ...keys, rider: over }, 60)).toMatchObject({
      redLightCrossings: 0,
      distance: expect.closeTo(12, 0),
    });
  });

  it("take letting go of the key for braking, and place one who walks against the traffic on their own pavement", async () => {
    const keys = {
      rider: walker({ start: [100, -4.45], finish: [20, -4.45] }),
      triggers: [{ time: 5, do: [{ stimulus: "look" }] }],
    };
    const result = await measured(keys, 12, (time) => ({ power: Number(time < 5.8) }));
    expect(result.reactions).toMatchObject([{ brakeReactionTime: expect.closeTo(0.8, 1), steerReactionTime: null }]);
    expect(result.meanKerbDistance).toBeCloseTo(-1.25, 1);
    expect(result.meanLateralPosition).toBeCloseTo(0, 1);
  });
});

import { describe, expect, it } from "vitest";
import { gazeLayoutOf } from "../../src/analysis/gaze.ts";
import { analyseRecording } from "../../src/analysis/result.ts";
import { MemorySink } from "../../src/app/ride/memory-sink.ts";
import { recordRide } from "../../src/app/ride/record-ride.ts";
import { Ride } from "../../src/app/ride/ride.ts";
import { DEGREE } from "../../src/base/geometry/angles.ts";
import { VIEWPOINTS } from "../../src/model/frames/head.ts";
import { scenarioWith } from "../sim/script/support.ts";
import { headerWith, openBytes, writeRecording } from "../support/recordings.ts";
import { SLOW } from "../support/tiers.ts";
import { moving, riding } from "./rides.ts";

const OPEN = { buildings: [], objects: [] };
/** Eyes at the rider's front, 1.5 m up, before a picture of 90° and 1600 by 800 pixels. */
const AHEAD = { ahead: 0, left: 0, up: 1.5, yaw: 0, pitch: 0, roll: 0, side: 1, top: 0.4, bottom: -0.6, pixels: 1600 };
const head = (changes = {}, viewpoint = "headset") => ({
  ...AHEAD,
  ...changes,
  viewpoint: VIEWPOINTS.indexOf(viewpoint),
});
const turning = (spells) => (time) =>
  head({ yaw: (spells.find(([from, until]) => time >= from && time < until)?.[2] ?? 0) * DEGREE });

const gazeStream = (channels) => ({
  name: "Eyes",
  type: "Gaze",
  rate: 100,
  format: "number",
  channels: channels.map((channel) => ({ label: "", unit: "", type: "", coordinateSystem: "", ...channel })),
});

/** The rider stands at the origin and faces east, for 10 s. */
async function analysed(others, { headAt = (_time) => undefined, gaze, scenery = OPEN, weather } = {}) {
  const times = Float64Array.from({ length: 1000 }, (_, tick) => tick / 100);
  const samples = Array.from(times, (time, tick) => ({
    time,
    rider: { ...riding()(time), serial: 1, role: "rider" },
    head: headAt(time),
    others: tick % 10 === 0 ? others.map((other) => other(time)) : undefined,
    signals: new Uint8Array(),
    events: [],
  }));
  const blocks = gaze
    ? [{ stream: gaze.stream, times, utcs: times, values: Float64Array.from([...times].flatMap(gaze.at)) }]
    : [];
  const recording = await openBytes(writeRecording(headerWith(), [], samples, blocks));
  return (await analyseRecording(recording, "", { surroundings: { scenery, weather } })).result;
}

/** Its near side is 2 m to the left, and its front passes the rider after 8 s. */
const OVERTAKING = moving({ x: -80, y: 2.9, speed: 10 });
const ONCOMING = moving({ x: 80, y: 2.9, speed: 10, heading: Math.PI });
const sightOf = async (...inputs: Parameters<typeof analysed>) =>
  (await analysed(...inputs)).encounters.find(({ other }) => other === "car");

describe("shoulder checks", () => {
  it("are the far turns of the head that last", async () => {
    const headAt = turning([
      [1, 2, 120],
      [3, 3.05, 100],
      [4, 5, 50],
      [6, 6.5, -70],
      [6.5, 7, -50],
      [7, 7.5, -80],
    ]);
    expect(await analysed([], { headAt })).toMatchObject({
      shoulderChecks: 2,
      glances: [
        { time: 1, duration: 0.99, side: "left", headAngle: expect.closeTo(120), gazeAngle: null },
        { time: 6, duration: 1.49, side: "right", headAngle: expect.closeTo(80) },
      ],
    });
  });

  it("include a lesser turn that the eyes complete", async () => {
    const stream = gazeStream([{ type: "Azimuth" }, { type: "Elevation" }]);
    const gaze = { stream, at: (time) => [time < 3 ? -45 : 0, 0] };
    const { glances } = await analysed([], {
      headAt: turning([
        [1, 2, 50],
        [4, 5, 50],
      ]),
      gaze,
    });
    expect(glances).toMatchObject([{ time: 1, side: "left", gazeAngle: expect.closeTo(95) }]);
  });

  it("are unknown, not none, without a head or through a camera outside", async () => {
    expect((await analysed([], { headAt: () => head() })).shoulderChecks).toBe(0);
    for (const headAt of [undefined, () => head({ yaw: 2 }, "chase")]) {
      const { shoulderChecks, encounters } = await analysed([ONCOMING], { headAt });
      expect(shoulderChecks).toBeNull();
      expect(encounters).toMatchObject([
        { firstVisible: 0, firstInPicture: null, firstLookedAt: null, lookSource: null },
      ]);
    }
  });
});

describe("the other party", () => {
  const headAt = () => head();

  it("comes into the corner of the eye, and then into the picture, if the rider never turns", async () => {
    // The far corner is the first within 100°, at 3.8 tan 10° behind; the near one is the first within 45°.
    expect(await sightOf([OVERTAKING], { headAt })).toMatchObject({
      firstVisible: 7.94,
      firstInPicture: expect.closeTo(8.2, 1),
      firstLookedAt: null,
      lookSource: "head",
    });
  });

  it("is seen by a shoulder check on its side", async () => {
    const sight = await sightOf([OVERTAKING], { headAt: turning([[2, 3, 140]]) });
    expect(sight).toMatchObject({ firstVisible: 2, firstInPicture: 2, firstLookedAt: 2 });
    expect((await sightOf([OVERTAKING], { headAt: turning([[2, 3, -70]]) })).firstVisible).toBe(7.94);
  });

  it("is hidden by fog, a wall and a lorry", async () => {
    const seen = async (others, keys) => (await sightOf([ONCOMING, ...others], { headAt, ...keys })).firstVisible;
    expect(await seen([], { weather: { visibility: 30 } })).toBe(5.01);
    // Both end where the line from the eyes to the car's far corner, 3.8 m aside, passes as it is 19 m away.
    const wall = { id: "wall", kind: "wall", height: 3, footprint: { line: [5, -1, 0, 5, 1, 0], width: 0.001 } };
    expect(await seen([], { scenery: { ...OPEN, objects: [wall] } })).toBeCloseTo(6.1, 1);
    expect(await seen([moving({ name: "lorry", serial: 3, x: 15, length: 10, width: 2, height: 3 })], {})).toBeCloseTo(
      6.1,
      1,
    );
  });

  /** Of the car's front, 0.75 m up: to the left and above, for each metre ahead. */
  const slopesAt = (time) => [2.9, -0.75].map((metres) => metres / (80 - 10 * time));
  const types = (unit, ...names) => names.map((type) => ({ type, unit }));
  const onScreen = (left, up) => [(1 - left) / 2, 0.4 - up];
  it.each([
    ["degrees", types("", "Azimuth", "Elevation"), (left, up) => [-left / DEGREE, up / DEGREE]],
    ["radians", types("radians", "Azimuth", "Elevation"), (left, up) => [-left, up]],
    ["a vector", types("", "DirectionX", "DirectionY", "DirectionZ"), (left, up) => [-left, up, -1]],
    ["shares of the screen", [{ label: "gaze_x" }, { label: "gaze_y" }], onScreen],
    [
      "pixels",
      types("pixels", "ScreenX", "ScreenY"),
      (left, up) => onScreen(left, up).map((share, at) => share * [1600, 800][at]),
    ],
    [
      "one eye of two",
      types("", "ScreenX", "ScreenY", "ScreenX", "ScreenY"),
      (left, up) => [Number.NaN, Number.NaN, ...onScreen(left, up)],
    ],
  ])("is looked at when gaze in %s rests on it", async (_, channels, valuesOf) => {
    // Mirrored, above it, and for too short a time, before the look.
    const aim = (time, [left, up]) =>
      time >= 6 || (time >= 4 && time < 4.05) ? [left, up] : time < 3 ? [-left - 0.05, up] : [left, 0.2];
    const gaze = { stream: gazeStream(channels), at: (time) => valuesOf(...aim(time, slopesAt(time))) };
    expect(await sightOf([ONCOMING], { headAt, gaze })).toMatchObject({ firstLookedAt: 6, lookSource: "gaze" });
  });

  it("is looked at through a head that is turned, raised and tilted", async () => {
    const stream = gazeStream(types("", "Azimuth", "Elevation"));
    const lookedAt = async (turn, angles) => {
      const gaze = { stream, at: () => angles };
      return (await sightOf([ONCOMING], { headAt: () => head(turn), gaze })).firstLookedAt;
    };
    expect(await lookedAt({ yaw: 30 * DEGREE }, [28, 0])).toBe(0);
    expect(await lookedAt({ pitch: 20 * DEGREE }, [-2, -20])).toBe(0);
    expect(await lookedAt({ pitch: 20 * DEGREE }, [-2, 0])).toBeNull();
    // With the left ear down, the head's up is to the left.
    expect(await lookedAt({ yaw: -28 * DEGREE, roll: 90 * DEGREE }, [0, 30])).toBe(0);
  });

  it("is judged by the head where the tracker is unsure, or means its own camera's picture", async () => {
    const gaze = { stream: gazeStream(types("", "ScreenX", "ScreenY", "Confidence")), at: () => [0.9, 0.9, 0.2] };
    expect(await sightOf([ONCOMING], { headAt, gaze })).toMatchObject({ firstLookedAt: 0, lookSource: "head" });
    const ofGlasses = ["ScreenX", "ScreenY"].map((type) => ({ type, coordinateSystem: "world" }));
    expect(gazeLayoutOf(gazeStream(ofGlasses))).toBeUndefined();
  });

  it("is first visible when the simulation gave its stimulus", SLOW, async () => {
    const scenario = await scenarioWith({
      rider: {
        start: { road: "main", distance: 340 },
        route: ["main"],
        startSpeed: 5,
        autopilot: { speed: 5, reaction: 10 },
      },
      scenery: { fill: false, objects: [{ kind: "hedge", points: [360, 398].map((x) => [x, -5.4]) }] },
      actors: [{ id: "child", type: "child", path: [-8, 8].map((y) => [400, y]), speed: 2, reacts: false }],
      conflicts: [{ actor: "child", at: [400, -3.2], timeToArrival: 2, stimulus: "visible" }],
    });
    const [ride, sink] = [
      new Ride(scenario, { settings: { rider: true, autopilot: true }, end: 16 }),
      new MemorySink(),
    ];
    await recordRide(ride, () => sink);
    while (!ride.isOver) ride.step();
    await ride.finished;
    const { result } = await analyseRecording(await openBytes(sink.bytes()), "", { surroundings: scenario });
    const [{ time }] = result.reactions;
    expect(time).toBeGreaterThan(5);
    expect(Math.abs(result.encounters[0].firstVisible - time)).toBeLessThan(0.1);
  });
});

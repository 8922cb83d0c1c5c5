import { describe, expect, it } from "vitest";
import { litDisplays } from "../../../src/sim/world/display.ts";
import { ride, scenarioWith, stateAt } from "./support.ts";

const along = (distance, keys = {}) => ({ road: "main", distance, ...keys });
const ACTORS = {
  car: { start: along(100), route: ["main"], speed: 10, startSpeed: 10 },
  cyclist: { type: "bicycle", start: along(100), route: ["main"], speed: 5, startSpeed: 5 },
  "van on a path": {
    type: "van",
    path: [
      [100, 20],
      [500, 20],
    ],
    speed: 10,
    startSpeed: 10,
  },
  pedestrian: {
    type: "pedestrian",
    start: along(100, { lane: "pavement" }),
    finish: along(200, { lane: "pavement" }),
    speed: 1.4,
  },
};

/** `actions` are by their time. */
async function play(actor, actions, seconds, afterTick = undefined) {
  const triggers = Object.entries(actions).map(([time, action]) => ({ time: Number(time), do: [action] }));
  const scenario = await scenarioWith({
    rider: { start: along(5) },
    actors: [{ id: "a", ...ACTORS[actor] }],
    triggers,
  });
  const { tracks, eventsOf } = ride(scenario, { seconds, watched: ["a"], autopilot: false, afterTick });
  const texts = (type) => eventsOf(type).map(({ text }) => text);
  return {
    at: (time) => stateAt(tracks.a, time),
    track: tracks.a,
    stimuli: texts("stimulus"),
    ignored: texts("action-ignored"),
    eventsOf,
  };
}

describe("speed and stop", () => {
  it.each([
    { actor: "car", to: 2, rate: 3.3 },
    { actor: "car", to: 20, rate: 4 },
    { actor: "cyclist", to: 0, rate: 2 },
    { actor: "van on a path", to: 1, rate: 5 },
    { actor: "pedestrian", to: 3.5, rate: 1 },
  ])("take a $actor to $to m/s at $rate m/s², until resume", async ({ actor, to, rate }) => {
    const { at, stimuli, ignored } = await play(actor, { 4: { speed: "a", to, rate }, 10: { resume: "a" } }, 20);
    const usual = ACTORS[actor].speed;
    expect(at(5.5).speed - at(4.5).speed).toBeCloseTo(Math.sign(to - usual) * rate, 3);
    expect(at(9.9).speed).toBeCloseTo(to, 6);
    expect(at(19.9).speed).toBeCloseTo(usual, 1);
    expect([stimuli, ignored]).toEqual([["speed"], []]);
  });

  it("stop a car within the distance that the rate gives", async () => {
    const { at, stimuli } = await play("car", { 2: { stop: "a", rate: 2 } }, 10);
    expect(at(9).x - at(2).x).toBeCloseTo(25, 1);
    expect(stimuli).toEqual(["stop"]);
  });

  it("stop a pedestrian, who then walks on", async () => {
    const { at } = await play("pedestrian", { 3: { stop: "a" }, 6: { resume: "a" } }, 10);
    expect(at(5.9).x).toBe(at(4.5).x);
    expect(at(9.9).x - at(8.9).x).toBeCloseTo(1.4, 2);
  });

  it("give no stimulus for what changes nothing", async () => {
    const gently = { stop: "a", rate: 5 };
    const actions = {
      1: { speed: "a", to: 10, rate: 1 },
      2: { speed: "a", to: 10, rate: 2 },
      3: gently,
      4: gently,
      7: { stop: "a" },
    };
    const { stimuli, ignored } = await play("car", actions, 8);
    expect(stimuli).toEqual(["stop"]);
    expect(ignored).toEqual([
      "speed: it had been told that speed already",
      "stop: it was stopped already",
      "stop: it was stopped already",
    ]);
  });
});

describe("swerve", () => {
  it.each(Object.keys(ACTORS))("moves a %s smoothly out and back", async (actor) => {
    const swerve = (by) => ({ swerve: "a", by, seconds: 1.2 });
    const { at, track, stimuli } = await play(actor, { 4.05: swerve(1.8), 8: swerve(-1.8) }, 12);
    const left = (time) => at(time).y - at(4).y;
    expect(left(4.65)).toBeCloseTo(0.9, 1);
    expect(left(5.3)).toBeCloseTo(1.8, 1);
    expect(left(7.9)).toBeCloseTo(1.8, 1);
    expect(left(11.9)).toBeCloseTo(0, 1);
    // Half a cosine peaks at 1.8 π / 2.4 = 2.36 m/s.
    const steps = track.slice(400).map(({ y }, tick) => Math.abs(y - track[399 + tick].y));
    expect(Math.max(...steps)).toBeLessThan(0.026);
    expect(stimuli).toEqual(["swerve", "swerve"]);
  });

  it("adds up with one that is under way", async () => {
    const swerve = { swerve: "a", by: 0.5, seconds: 2 };
    const { at } = await play("car", { 1: swerve, 2: swerve }, 6);
    expect(at(5.9).y - at(0.5).y).toBeCloseTo(1, 3);
  });
});

describe("display and stimulus", () => {
  it("shows a band and a text without a stimulus, and goes dark", async () => {
    const shown = new Map();
    const lit = { display: "a", band: "#00ff80", text: "WAITING" };
    const watch = (world) => shown.set(world.tick, [...(litDisplays(world)?.values() ?? [])]);
    const { stimuli, ignored } = await play(
      "car",
      { 1: lit, 2: lit, 3: { display: "a" }, 4: { display: "a" } },
      5,
      watch,
    );
    expect([50, 150, 350].map((tick) => shown.get(tick))).toEqual([[], [{ band: 0x00ff80, text: "WAITING" }], []]);
    expect([stimuli, ignored]).toEqual([[], ["display: it showed that already", "display: it was dark already"]]);
  });

  it("refuses a long text, and a display on a pedestrian", async () => {
    await expect(play("car", { 1: { display: "a", text: "seventeen letters" } }, 0)).rejects.toThrow("16 characters");
    await expect(play("pedestrian", { 1: { display: "a" } }, 0)).rejects.toThrow('"a" is a pedestrian');
  });

  it("starts a reaction time, unless its road user has gone", async () => {
    const actions = {
      1: { stimulus: "look", from: "a" },
      2: { stimulus: "now" },
      3: { stimulus: "late", from: "a#2" },
    };
    const { eventsOf, ignored } = await play("car", actions, 4);
    expect(eventsOf("stimulus")).toEqual([
      { type: "stimulus", time: 1, subject: "a", text: "look", x: expect.closeTo(110, 0), y: expect.closeTo(-1.6) },
      { type: "stimulus", time: 2, text: "now" },
    ]);
    expect(ignored).toEqual(["stimulus: its road user was not on the road"]);
  });
});

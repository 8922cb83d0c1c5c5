import { describe, expect, it } from "vitest";
import { deliveriesOf } from "../../src/analysis/delivery.ts";
import { FOUND_TABLES } from "../../src/analysis/found-tables.ts";
import { Report } from "../../src/analysis/report/report.ts";
import { analyseRecording, type Trial } from "../../src/analysis/result.ts";
import { summaryOf } from "../../src/analysis/summary.ts";
import type { SimulationEvent } from "../../src/model/events.ts";
import { headerWith, openBytes, writeRecording } from "../support/recordings.ts";
import { loadTexts } from "../support/scenarios.ts";
import { BICYCLE, moving } from "./rides.ts";

// The recordings are made up, and in each the bodies do something other than the file asks.

const HEAD = `version: 1
roads: [{ id: main, points: [[-200, 0], [400, 0]] }]
scenery: { fill: false }
rider: { start: [0, -2], finish: [300, -2] }
actors: [{ id: a, path: [[20, -60], [20, 60]] }, { id: b, path: [[25, -60], [25, 60]] }]
`;
const NORTH = Math.PI / 2;
const LINE = -2.3;

interface Ride {
  others?: ReturnType<typeof moving>[];
  events?: SimulationEvent[];
  /** The time from which the rider pulls the brake lever. */
  brakes?: number;
  header?: object;
  isLoaded?: boolean;
}

/** Eight seconds in which the rider goes east from x = 0 at 5 m/s. */
async function analysed(conflicts: string, ride: Ride = {}): Promise<Trial> {
  const { others = [], events = [], brakes = Number.POSITIVE_INFINITY, header = {}, isLoaded = true } = ride;
  const scenario = await loadTexts({ "a.scenario.yaml": `${HEAD}conflicts: [${conflicts}]` });
  const rider = moving({ ...BICYCLE, serial: 1, role: "rider", y: LINE, speed: 5 });
  const samples = Array.from({ length: 800 }, (_, tick) => ({
    time: tick / 100,
    rider: rider(tick / 100),
    inputs: { rawPower: 0, rawBrake: 0, rawSteer: 0, power: 0, steer: 0, brake: Number(tick / 100 > brakes) },
    others: tick % 10 === 0 ? others.map((other) => other(tick / 100)) : undefined,
    signals: new Uint8Array(),
    events: events.filter(({ time }) => Math.round(time * 100) === tick),
  }));
  const recording = await openBytes(writeRecording(headerWith(header), [], samples));
  return analyseRecording(recording, "made-up", isLoaded ? scenario : {});
}

const event = (type: SimulationEvent["type"], time: number, subject: string, text: string): SimulationEvent => ({
  type,
  time,
  subject,
  text,
});

const ACROSS = "{ id: x, actor: a, at: [20, -2.3], gap: 2, speed: 7 }";
/** Its tail clears the rider's path, at y = -2, after 2.65 s. The rider's front reaches its side, at x = 19.1, after 3.82 s. */
const crossing = moving({ name: "a", x: 20, y: -24, heading: NORTH, speed: 10 });

describe("a conflict's row", () => {
  it("has the gap and the speed that the bodies kept, beside those asked for", async () => {
    const { result } = await analysed(ACROSS, { others: [crossing], events: [event("conflict", 2.7, "a", "x")] });
    expect(result.delivered).toBe(true);
    expect(result.conflicts).toMatchObject([
      { conflict: "x", delivered: true, reason: null, askedGap: 2, askedSpeed: 7, askedClearance: null, time: 2.7 },
    ]);
    expect(result.conflicts[0]).toMatchObject({ pet: expect.closeTo(1.17, 2), speed: 10, whoWasFirst: "other" });
  });

  it("has the rider's seconds to the place at the moment when the actor's front was there", async () => {
    const walker = moving({ name: "a", x: 20, y: -6, heading: NORTH, speed: 1.6, length: 0.3, width: 0.4 });
    const conflict = "{ id: x, actor: a, at: [20, -4], timeToArrival: 1 }";
    const { result } = await analysed(conflict, { others: [walker], events: [event("conflict", 1.3, "a", "x")] });
    expect(result.conflicts).toMatchObject([
      { askedTimeToArrival: 1, timeToArrival: expect.closeTo(4 - 1.25, 2), speed: expect.closeTo(1.6, 2) },
    ]);
  });

  it("has the speed from before a collision that stopped the actor", async () => {
    const driving = moving({ name: "a", x: 20, y: -42.6, heading: NORTH, speed: 10 });
    const stopped = (time: number): ReturnType<typeof driving> =>
      time < 4 ? driving(time) : { ...driving(4), speed: 0 };
    const collision: SimulationEvent = { type: "collision", time: 4, subject: "ego-vehicle", other: "a", value: 11 };
    const { result } = await analysed(ACROSS, {
      others: [stopped],
      events: [collision, event("conflict", 4.1, "a", "x")],
    });
    expect(result.conflicts).toMatchObject([{ delivered: true, speed: 10, minTtc: 0, pet: 0, collisions: 1 }]);
  });

  it("keeps two passes of a series apart, with their factors, and shows one that was out of tolerance", async () => {
    const series = "series: { spacing: 20, factors: { room: [0.5, 2] } }";
    const passing = (name: string, level: number, clearance: number, speed: number): ReturnType<typeof moving> =>
      moving({ name, serial: level + 2, x: (5 - speed) * level, y: LINE + 1.2 + clearance, speed });
    const { result } = await analysed(`{ id: p, actor: {}, at: [10, -2], clearance: $room, ${series} }`, {
      others: [passing("p.0", 2, 0.8, 12), passing("p.1", 6, 1.4, 9)],
      events: [
        event("conflict", 2, "p.0", "p.0"),
        event("conflict", 6, "p.1", "p.1"),
        event("conflict-missed", 7, "p.1", "p.1: the clearance was 1.40 m"),
      ],
    });
    const [titles, ...cells] = FOUND_TABLES.conflicts.of([result]);
    const rows = cells.map((row) => Object.fromEntries(row.map((cell, at) => [titles[at], cell])));
    expect(result.delivered).toBe(false);
    expect(rows).toMatchObject([
      { conflict: "p.0", delivered: true, passingDistance: 0.8, speed: 12 },
      { conflict: "p.1", delivered: false, reason: "the clearance was 1.40 m", passingDistance: 1.4, speed: 9 },
    ]);
    expect(rows.map(({ factor_room }) => factor_room)).toEqual(rows.map(({ askedClearance }) => askedClearance));
    expect(rows.map(({ factor_room }) => factor_room).sort()).toEqual([0.5, 2]);
  });

  it("gives a response to the stimulus that it follows, and not to the one before", async () => {
    const events = [event("stimulus", 1, "a", "x"), event("stimulus", 3, "b", "y")];
    const both = `${ACROSS}, { id: y, actor: b, at: [25, -2.3], gap: 1 }`;
    const [late, early] = await Promise.all([3.7, 1.9].map((brakes) => analysed(both, { events, brakes })));
    expect(late.result.conflicts.map(({ brakeReactionTime }) => brakeReactionTime)).toEqual([null, 0.7]);
    expect(early.result.conflicts.map(({ reactionTime }) => reactionTime)).toEqual([0.9, null]);
  });

  it("is there with a reason, and with nothing measured, where the ride ended first", async () => {
    const trial = await analysed(`${ACROSS}, { id: off, enabled: false, actor: b, at: [25, -2.3], gap: 1 }`, {
      others: [crossing],
    });
    const { result } = trial;
    expect(result).toMatchObject({ delivered: false, missedConflicts: 0 });
    expect(result.conflicts).toMatchObject([{ reason: "the ride ended first", pet: null, speed: null, askedGap: 2 }]);
    expect(summaryOf(result, false)).toContain('Conflict "x" was not delivered: the ride ended first');
    const report = new Report();
    report.add(trial, undefined);
    expect(report.render([], [])).toMatch(/Undelivered conflicts<\/h2>.*<td>x<\/td><td>the ride ended first</);
    const ofPractice = new Report();
    ofPractice.add({ ...trial, result: { ...result, practice: true } }, undefined);
    expect(ofPractice.render([], [])).not.toContain("Undelivered conflicts</h2>");
  });

  it("says so where there was no rider", async () => {
    const { result } = await analysed(ACROSS, { header: { rider: undefined } });
    expect(result.conflicts).toMatchObject([{ delivered: false, reason: "there was no rider" }]);
  });

  it("comes from the events alone where the scenario does not load, and then the trial claims nothing", async () => {
    const events = [event("conflict", 2.7, "a", "x")];
    const { result } = await analysed(ACROSS, { others: [crossing], events, isLoaded: false });
    expect(result.delivered).toBeNull();
    expect(result.conflicts).toMatchObject([{ conflict: "x", askedGap: null, pet: expect.closeTo(1.17, 2) }]);
  });
});

it("a ride without conflicts is delivered", async () => {
  expect((await analysed("")).result).toMatchObject({ delivered: true, conflicts: [] });
});

it("a miss goes to its own conflict, though one id begins with another", () => {
  const found = deliveriesOf(["a", "a: b"], [event("conflict-missed", 1, "car", "a: b: held up")], "never");
  expect(found.map(({ reason }) => reason)).toEqual(["never", "held up"]);
});

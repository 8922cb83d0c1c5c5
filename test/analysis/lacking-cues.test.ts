import { expect, it } from "vitest";
import { lackingCues } from "../../src/analysis/lacking-cues.ts";
import { analyseRecording } from "../../src/analysis/result.ts";
import { headerWith, openBytes, writeRecording } from "../support/recordings.ts";
import { loadTexts } from "../support/scenarios.ts";
import { riding } from "./rides.ts";

const scenario = await loadTexts({
  "a.scenario.yaml": `version: 1
roads: [{ id: main, points: [[0, 0], [900, 0]] }]
rider: { start: { road: main, distance: 5 } }
triggers: [{ time: 2, do: [{ cue: alert, text: Now, sound: beep, vibrate: left }, { cue: control }] }]`,
});

it("names the kinds of a cue that a person did not get", () => {
  const due = ["alert", "control"].map((text, value) => ({ type: "cue", time: 2, text, value }));
  const lacking = (shown, statuses = [], control = "person") => {
    const events = [...due, ...shown.map((other) => ({ type: "shown", time: 2.1, text: "alert", other }))];
    return lackingCues({ header: { rider: { control } }, events, statuses }, scenario.script);
  };
  expect(lacking(["text"])).toEqual(['the cue "alert" at 2.00 s was not given by: sound, vibrate']);
  expect(lacking([])).toEqual([expect.stringMatching(/text, sound, vibrate$/)]);
  expect(lacking(["text", "text sound"], [{ name: "Vibration", level: "ok" }])).toEqual([]);
  expect(lacking([], [], "autopilot")).toEqual([]);
});

it.each([
  ["text sound vibrate", true],
  ["text vibrate", false],
])("a trial whose cue was given by %s has delivered %s", async (other, delivered) => {
  const events = [
    { type: "cue", time: 0, text: "alert", value: 0 },
    { type: "shown", time: 0.01, text: "alert", other },
  ];
  const samples = events.map((event) => ({ rider: riding()(event.time), signals: new Uint8Array(), events: [event] }));
  const header = headerWith({ rider: { name: "ego-vehicle", vehicle: "bicycle", control: "person" } });
  const { result } = await analyseRecording(await openBytes(writeRecording(header, [], samples)), "", scenario);
  expect(result.delivered).toBe(delivered);
});

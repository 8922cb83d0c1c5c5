// Recordings of format version 2, which added displays and four kinds of road user. Add samples, and never edit one.
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { SHAPES } from "../../src/model/vehicles/kinds.ts";
import { openBytes, samplesOf } from "../support/recordings.ts";

it("a recording opens whole, with its kinds and displays", async () => {
  const recording = await openBytes(readFileSync("test/stored/version-2/ride.kerbrec"));
  const samples = await samplesOf(recording);
  expect([recording.complete, samples.length]).toEqual([true, 200]);
  expect((await recording.scenario()).name).toBe("Kinds and a display");
  const others = samples[100].others;
  expect(others.map(({ shape }) => SHAPES[shape])).toEqual(["car", "child", "ebike", "cargoBike", "escooter"]);
  expect([49, 50, 149, 150].map((tick) => samples[tick].displays?.get(others[0].serial))).toEqual([
    undefined,
    { band: 0x00d0d0, text: "GO" },
    { band: 0x00d0d0, text: "GO" },
    undefined,
  ]);
});

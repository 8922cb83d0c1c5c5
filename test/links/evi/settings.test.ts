import { expect, it } from "vitest";
import { readIni, resolveSettings } from "../../../src/links/evi/settings.ts";

const INI = "[evi]\nevi_port = 4000\nsteps =\nrt_max_vehicles = None\n\n[ego_vehicle]\nego_ids = a, b\n";
const settingsOf = (text, ...later) => resolveSettings([readIni(text, "x.evi.ini"), ...later]);

it("reads both sections as one, however they were typed", () => {
  expect(settingsOf(INI)).toMatchObject({ evi_port: 4000, ego_ids: "a, b", ego_type: "ego-type" });
  const typed = " [EVI] ; main\r\n# note\r\nEVI_PORT: 4000 ; ours\r\n\r\n[ego_vehicle]\r\n\tego_ids=a, b";
  expect(settingsOf(typed)).toEqual(settingsOf(INI));
});

it("lets a later layer override or unset a key", () => {
  const values = new Map(Object.entries({ evi_port: "", start_time: "500" }));
  expect(settingsOf(INI, { source: "the environment", values })).toMatchObject({ evi_port: 12346, start_time: 500 });
});

it.each([
  ["evi_port = many", 'x.evi.ini: evi_port is "many", but must be a whole number from 0 to 65535'],
  ["rt_simulator = ASM", "does not speak the ASM protocol"],
  ["[evi]\nnonsense", "x.evi.ini:2: expected KEY = VALUE"],
  ["sumo_binary = /bin/sh", "a file may only choose sumo or sumo-gui"],
])("refuses %j", (text, message) => {
  expect(() => settingsOf(text)).toThrow(message);
});

it("warns of what has no effect", () => {
  expect(readIni(`${INI}veins_host = box`, "x").warnings).toEqual(["x: veins_host has no effect in Kerbside"]);
});

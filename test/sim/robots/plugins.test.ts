import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCli, scratchFolder } from "../../support/cli.ts";
import { near, yard, yardFile } from "./yard.ts";

it("takes a system, a sensor, a modifier and an overlay from a plugin", async () => {
  const times = [];
  const plugin = {
    systems: [{ name: "logger", after: "actuators", period: 0.5, run: ({ time }, dt) => times.push([time, dt]) }],
    sensors: { east: ({ pose, properties }) => ({ metres: pose.x + properties.bias }) },
    modifiers: { feet: ({ metres }) => ({ feet: metres / 0.3048 }) },
    overlays: { cruise: { kmh: (speed) => ["set_speed", speed / 3.6, 0] } },
  };
  const sensors = [{ name: "east", type: "east", properties: { bias: 1 }, modifiers: ["feet"] }];
  const actuators = [{ name: "motion", type: "v_omega", overlays: [{ type: "cruise" }] }];
  const { simulation, read, call } = await yard({ bike: { sensors, actuators } }, { plugins: [plugin] });
  call("bike.motion", "kmh", 7.2);
  simulation.step(1);
  expect(read("east")).toEqual({ feet: near(3 / 0.3048) });
  expect(times).toEqual([
    [0, 0.5],
    [0.5, 0.5],
    [1, 0.5],
  ]);
  expect(simulation.systems[simulation.systems.indexOf("actuators") + 1]).toBe("logger");
});

it("loads a plugin by --plugin only, into the run and the profiler", async () => {
  const file = yardFile({ bike: { sensors: [{ name: "gap", type: "headway", frequency: 1, streams: ["file"] }] } });
  const plugin = ["--plugin", join(process.cwd(), "examples/headway-plugin.mjs")];
  expect(await runCli(["simulate", file, "--end", 2])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"headway"'),
  });
  const cwd = scratchFolder();
  expect((await runCli(["simulate", file, "--end", 2, ...plugin], { cwd })).status).toBe(0);
  expect(readFileSync(join(cwd, "bike.gap.jsonl"), "utf8")).toBe(
    '{"timestamp":0,"metres":25}\n{"timestamp":1,"metres":25}\n',
  );
  const { systems } = JSON.parse((await runCli(["profile", file, "--end", 3, "--json", ...plugin])).stdout);
  expect(systems.find(({ name }) => name === "tailgating").calls).toBe(3);
});

it("says what is wrong with a plugin", async () => {
  const cwd = scratchFolder({ "bad.mjs": "export default { system: [] };" });
  const { status, stderr } = await runCli(["simulate", "town", "--plugin", "bad.mjs"], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/bad.mjs: its default export is no plugin: .*"system"/)]);
});

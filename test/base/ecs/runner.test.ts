import { expect, it } from "vitest";
import { Durations, Profiler } from "../../../src/base/ecs/profiler.ts";
import { Runner } from "../../../src/base/ecs/runner.ts";
import { IDLE } from "../../../src/base/ecs/system.ts";

const logging = (name, options = {}) => ({
  name,
  run: (log, dt) => log.push(`${name} ${dt}`),
  start: (log) => log.push(`start ${name}`),
  finish: (log) => log.push(`finish ${name}`),
  ...options,
});

it("runs systems in order, each at its period, and finishes them in reverse", () => {
  const runner = new Runner(
    [],
    [logging("a"), logging("b", { period: () => 2 }), logging("c", { period: () => IDLE })],
  );
  runner.start();
  for (const turn of [0, 1, 2]) runner.run(turn, 0.5);
  runner.finish();
  expect(runner.world.join(", ")).toBe(
    "start a, start b, start c, a 0.5, b 1, a 0.5, a 0.5, b 1, finish c, finish b, finish a",
  );
});

it("delays a system within its period, but never beyond, and not the first time", () => {
  const runner = new Runner([], [logging("late", { period: () => 3, delay: 1 }), logging("each", { delay: 1 })]);
  runner.start();
  for (const turn of [0, 1, 2, 3, 4, 5]) runner.run(turn, 1);
  expect(runner.world.slice(2).join(", ")).toBe("late 3, each 1, each 1, each 1, each 1, late 3, each 1, each 1");
});

it("finishes what had started when a start or a finish throws", () => {
  const fail = () => {
    throw new Error("broken");
  };
  const runner = new Runner([], [logging("a"), logging("b", { start: fail, finish: fail }), logging("c")]);
  expect(() => runner.start()).toThrow("broken");
  expect(() => runner.finish()).toThrow("broken");
  expect(runner.world).toEqual(["start a", "finish a"]);
});

it("times each system by the clock it is given", () => {
  const clock = { ms: 0 };
  const taking = (name, ms, period) => ({ name, run: () => (clock.ms += ms), period: () => period, entities: () => 4 });
  const runner = new Runner({}, [taking("quick", 1, 1), taking("slow", 6, 2), taking("idle", 9, IDLE)]);
  const profiler = new Profiler(() => clock.ms);
  runner.stopwatch = profiler;
  runner.start();
  for (let turn = 0; turn < 10; turn++) runner.run(turn, 1);
  expect(profiler.report(runner.systems, {})).toEqual([
    { name: "quick", calls: 10, meanMs: 1, p99Ms: 1, share: 0.25, entities: 4 },
    { name: "slow", calls: 5, meanMs: 6, p99Ms: 6, share: 0.75, entities: 4 },
    { name: "idle", calls: 0, meanMs: 0, p99Ms: 0, share: 0, entities: 0 },
  ]);
});

it("gives percentiles within 2 %", () => {
  const durations = new Durations();
  for (let ms = 1; ms <= 1000; ms++) durations.add(ms / 100);
  expect(durations.quantileMs(0.5) / 5).toBeGreaterThanOrEqual(1);
  expect(durations.quantileMs(0.5) / 5).toBeLessThanOrEqual(1.02);
});

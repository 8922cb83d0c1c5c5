import { describe, expect, it } from "vitest";
import { MAX_CATCH_UP_MS, pace } from "../../../src/app/ride/pacer.ts";
import { Ride } from "../../../src/app/ride/ride.ts";
import { captureFrame } from "../../../src/links/frames/capture.ts";
import { riderInbox } from "../../../src/sim/bicycle/rider-inbox.ts";
import { fixedStep } from "../../../systems/schedule.ts";
import { emptyRoad } from "../../support/straight-road.ts";

/** A clock whose timers fire `lateMs` late. */
function handClock(lateMs = 0) {
  let [now, timer] = [0, undefined];
  return {
    nowMs: () => now,
    later(callback, ms) {
      timer = { callback, at: now + Math.max(ms, 0) + lateMs };
      return () => {
        timer = undefined;
      };
    },
    stall(ms) {
      now += ms;
    },
    pass(ms) {
      const until = now + ms;
      while (timer && timer.at <= until) {
        const { callback, at } = timer;
        [now, timer] = [Math.max(now, at), undefined];
        callback();
      }
      now = until;
    },
  };
}

const newRide = async (options) => new Ride(await emptyRoad(), { settings: { rider: true }, ...options });

describe("the pacer", () => {
  it("holds 100 ticks a second although every timer is late", async () => {
    const [ride, clock] = [await newRide(), handClock(3)];
    pace(ride, clock);
    clock.pass(10_005);
    expect(ride.world.time).toBe(10);
  });

  it("catches up only so far after a stall", async () => {
    const [ride, clock] = [await newRide(), handClock()];
    pace(ride, clock);
    clock.pass(1000);
    clock.stall(60_000);
    clock.pass(0);
    expect(ride.world.time).toBe(1 + (MAX_CATCH_UP_MS + 10) / 1000);
  });

  it("scales time, and owes nothing for a pause", async () => {
    const [ride, clock] = [await newRide(), handClock()];
    ride.timeScale = 2;
    pace(ride, clock);
    clock.pass(1000);
    ride.paused = true;
    clock.pass(5000);
    expect(ride.world.time).toBe(2);
    ride.paused = false;
    ride.wake();
    clock.pass(999);
    expect(ride.world.time).toBe(4);
  });
});

describe("a ride", () => {
  it("cleans up in reverse order, once, also past a clean-up that fails", async () => {
    const ride = await newRide({ end: 0.05 });
    const done = [];
    ride.onFinish(() => done.push("socket"));
    ride.onFinish(async () => {
      done.push("file");
      throw new Error("disk full");
    });
    while (!ride.isOver) ride.step();
    expect(await ride.finish("again")).toEqual({ reason: "time is up", error: new Error("disk full") });
    expect([ride.world.time, done]).toEqual([0.04, ["file", "socket"]]);
  });

  it("finishes when a system throws", async () => {
    const broken = { name: "broken", run: () => JSON.parse("{") };
    const ride = await newRide({ schedule: [...fixedStep, broken] });
    ride.step();
    expect((await ride.finished).error).toBeInstanceOf(SyntaxError);
  });

  it("gives the same run again after a reset", async () => {
    const ride = await newRide();
    ride.eachWorld((world) => Object.assign(riderInbox(world), { power: 1, steer: 0.2 }));
    const run = () => {
      for (let tick = 0; tick < 300; tick++) ride.step();
      return captureFrame(ride.world);
    };
    const first = run();
    ride.reset();
    expect(run()).toEqual(first);
    expect(first.users[0].speed).toBeGreaterThan(3);
  });
});

it("names each system once, and runs between the clock and the removal of entities", () => {
  const names = fixedStep.map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
  expect([names[0], names.at(-1)]).toEqual(["clock", "despawn"]);
});

it.each([
  ["services", "actuators"],
  ["evi-receive", "interpolation"],
  ["bicycle-input", "bicycle-physics"],
  ["bicycle-input", "actuators"],
  ["actuators", "bicycle-physics"],
  ["interpolation", "collisions"],
  ["crossing-booking", "light-timing"],
  ["triggers", "demand"],
  ["crossing-booking", "car-following"],
  ["lane-change", "car-following"],
  ["bicycle-physics", "collisions"],
  ...["sensors", "ego-sync", "multi-node-sync", "recording", "frame-publishing"].map((output) => [
    "collisions",
    output,
  ]),
])("runs %s before %s", (first, second) => {
  expect(fixedStep.map(({ name }) => name).filter((name) => name === first || name === second)).toEqual([
    first,
    second,
  ]);
});

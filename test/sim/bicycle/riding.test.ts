import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { captureFrame } from "../../../src/links/frames/capture.ts";
import { BENCHMARK_BICYCLE } from "../../../src/model/vehicles/bicycle-parameters.ts";
import { BicycleModel } from "../../../src/sim/bicycle/bicycle-model.ts";
import { riderInbox } from "../../../src/sim/bicycle/rider-inbox.ts";
import { advance, startSimulation } from "../../support/scenarios.ts";
import { emptyRoad } from "../../support/straight-road.ts";
import { SLOW } from "../../support/tiers.ts";

async function mount(options) {
  const simulation = startSimulation(await emptyRoad(options), { rider: true });
  const rider = () => captureFrame(simulation.world).users[0];
  const hold = (keys, seconds, afterTick = () => {}) => {
    Object.assign(riderInbox(simulation.world), { power: 0, brake: 0, steer: 0 }, keys);
    advance(simulation, seconds, () => afterTick(rider()));
    return rider();
  };
  return { hold };
}

describe("a bicycle", () => {
  it("stands upright until it is ridden", async () => {
    expect((await mount()).hold({}, 5)).toMatchObject({ x: 20, y: 0, speed: 0, lean: 0 });
  });

  it.each([0, 0.05])("settles where 300 W meet drag, rolling and a slope of %f", async (slope) => {
    const { speed, z, x, pitch } = (await mount({ rise: 2000 * slope })).hold({ power: 1 }, 120);
    const angle = Math.atan(slope);
    const force = 0.5 * 1.225 * 0.55 * speed ** 2 + 94 * 9.81 * (0.006 * Math.cos(angle) + Math.sin(angle));
    expect(force * speed).toBeCloseTo(300, 1);
    expect([z, pitch]).toEqual([expect.closeTo(x * slope, 2), expect.closeTo(angle, 4)]);
  });

  it("brakes from 6 m/s to a stop within 4.5 m, and stays", async () => {
    const { x, speed } = (await mount({ speed: 6 })).hold({ brake: 1 }, 5);
    expect(speed).toBe(0);
    expect(x - 20).toBeGreaterThan(36 / (2 * 5.2));
    expect(x - 20).toBeLessThan(4.5);
  });

  it("counter-steers, then leans into a left turn by about v²/(g R)", async () => {
    let leastSteer = 0;
    const bicycle = await mount({ speed: 6 });
    const before = bicycle.hold({ steer: 0.3, power: 0.35 }, 4, ({ steer }) => {
      leastSteer = Math.min(leastSteer, steer);
    });
    const { heading, lean, speed } = bicycle.hold({ steer: 0.3, power: 0.35 }, 0.1);
    expect(leastSteer).toBeLessThan(-0.005);
    expect(lean).toBeCloseTo((speed * (heading - before.heading)) / 0.1 / 9.81, 2);
    expect(lean).toBeGreaterThan(0.1);
  });

  it("backs up while pedal and brake are both held at a standstill", async () => {
    const bicycle = await mount();
    expect(bicycle.hold({ power: 1, brake: 1 }, 2).x).toBeLessThan(18.5);
    expect(bicycle.hold({}, 1).speed).toBe(0);
  });

  it("goes back to the start on a reset", async () => {
    const bicycle = await mount();
    bicycle.hold({ power: 1, steer: 1 }, 4);
    expect(bicycle.hold({ reset: true, brake: 1 }, 0.01)).toMatchObject({
      x: expect.closeTo(20, 2),
      heading: expect.closeTo(0, 3),
    });
  });

  it("never falls, and runs straight again, whatever keys are pressed", SLOW, async () => {
    const keys = fc.record({
      power: fc.nat(1),
      brake: fc.constantFrom(0, 0, 0, 1),
      steer: fc.integer({ min: -1, max: 1 }),
    });
    const presses = fc.array(fc.tuple(keys, fc.integer({ min: 1, max: 30 })), { minLength: 5 });
    const property = fc.asyncProperty(fc.nat(15), presses, async (speed, list) => {
      const bicycle = await mount({ speed });
      let deepest = 0;
      for (const [held, tenths] of list) {
        bicycle.hold(held, tenths / 10, ({ lean }) => {
          deepest = Math.max(deepest, Math.abs(lean));
        });
      }
      expect(deepest).toBeLessThan(0.5);
      expect(bicycle.hold({}, 4)).toMatchObject({ lean: expect.closeTo(0, 2), steer: expect.closeTo(0, 2) });
    });
    await fc.assert(property, { seed: 4, numRuns: 15 });
  });

  it("can be held in a turn at any speed, whatever its geometry and load", () => {
    const within = (min, max) => fc.double({ min, max, noNaN: true });
    const shapes = fc.tuple(within(0.8, 2), within(-0.02, 0.15), within(30, 180), within(0, 20));
    const property = fc.property(shapes, ([wheelbase, trail, mass, speed]) => {
      const fork = { ...BENCHMARK_BICYCLE.fork, x: wheelbase - 0.12 };
      const model = new BicycleModel({
        ...BENCHMARK_BICYCLE,
        wheelbase,
        trail,
        fork,
        frame: { ...BENCHMARK_BICYCLE.frame, mass },
      });
      let state = [0.1, 0, 0, 0];
      for (let tick = 0; tick < 1000; tick++)
        state = model.advance(state, speed, model.riderTorques(state, speed, 0.01), 0.01);
      expect(state[1]).toBeCloseTo(0.01, 4);
    });
    fc.assert(property, { seed: 5, numRuns: 40 });
  });
});

describe("a car", () => {
  it("turns on the circle that its wheelbase and steer angle give", async () => {
    const car = await mount({ vehicle: "car", speed: 4 });
    const before = car.hold({ steer: -1 }, 2);
    const { heading, speed, steer } = car.hold({ steer: -1 }, 0.01);
    expect((heading - before.heading) / 0.01).toBeCloseTo((speed * Math.tan(steer)) / 2.7, 4);
    expect(steer).toBeLessThan(-0.4);
  });

  it("pulls away, and shows its brake lights as it stops", async () => {
    const car = await mount({ vehicle: "car" });
    expect(car.hold({ power: 1 }, 5).speed).toBeGreaterThan(13);
    expect(car.hold({ brake: 1 }, 3)).toMatchObject({ speed: 0, signals: 8 });
  });
});

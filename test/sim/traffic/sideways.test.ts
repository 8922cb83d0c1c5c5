import { describe, expect, it } from "vitest";
import { Signal } from "../../../components/road-user.ts";
import { setStaged } from "../../../src/sim/traffic/orders/orders.ts";
import { ELBOW_ROOM } from "../../../src/sim/traffic/sideways/drift.ts";
import { advance } from "../../support/scenarios.ts";
import { addRider, see, startStreet, vehicle } from "./street.ts";
import { closest, least, most, steps, watch } from "./watch.ts";

const CYCLIST = vehicle("bike", "bike", 'departPos="80" departSpeed="5"');
const CAR = vehicle("car", "car", 'departSpeed="max"');
const oncoming = (until) =>
  `<flow id="o" type="car" begin="0" end="${until}" period="3" departSpeed="max" departPos="300"><route edges="west"/></flow>`;

describe("lane changes", () => {
  it.each([false, true])("overtakes and returns in smooth, indicated moves (left-hand: %s)", async (leftHand) => {
    const simulation = await startStreet(
      { widths: [3.2, 3.2], leftHand },
      vehicle("slow", "slow", 'departPos="80"') + CAR,
    );
    addRider(simulation.world, { x: 250, y: 100, speed: 0 });
    const { car, slow } = watch(simulation, 35, ["car", "slow"], { every: 1 }).seen;
    expect([...new Set(car.map((s) => s.lane))]).toEqual(["east_0", "east_1"]);
    expect(car.at(-1).lane).toBe("east_0");
    expect(closest(car, slow)).toBeGreaterThan(1.3);
    expect(Math.max(...steps(car, (a, b) => Math.abs(a.y - b.y)))).toBeLessThan(0.016);
    expect(Math.max(...steps(car, (a, b) => Math.abs(a.heading - b.heading)))).toBeLessThan(0.003);
    expect(Math.min(...steps(car, (a, b) => a.x - b.x))).toBeGreaterThan(0.05);
    const indicated = [...new Set(car.map((s) => s.signals & 3).filter(Boolean))];
    const [left, right] = [Signal.leftIndicator, Signal.rightIndicator];
    expect(indicated).toEqual(leftHand ? [right, left] : [left, right]);
  });
});

describe("passing a cyclist", () => {
  it.each([
    ["the oncoming lane", { twoWay: true }],
    ["the oncoming lane, keeping left", { twoWay: true, leftHand: true }],
    ["a second lane", { widths: [3.2, 3.2] }],
    ["a wide lane", { widths: [4.6] }],
  ])("leaves the clearance by %s", async (_, street) => {
    const simulation = await startStreet(street, CYCLIST + CAR);
    const { car, bike } = watch(simulation, 35, ["car", "bike"]).seen;
    expect(car.at(-1).x).toBeGreaterThan(bike.at(-1).x + 100);
    expect(closest(car, bike)).toBeGreaterThanOrEqual(simulation.world.scenario.passingClearance);
    expect(car.at(-1).lateral).toBeCloseTo(0, 6);
    expect(least(bike, (s) => s.speed)).toBeCloseTo(5, 1);
  });

  it("waits behind where there is no room, while the cyclist keeps to the kerb", async () => {
    const { car, bike } = watch(await startStreet({}, CYCLIST + CAR), 60, ["car", "bike"]).seen;
    expect(car.at(-1).x).toBeLessThan(bike.at(-1).x - 5);
    expect(bike.at(-1).y).toBeCloseTo(-3.2 + 0.25 + 0.325, 3);
  });

  it("finds a scooter at the kerb, like a cyclist", async () => {
    const routes = `<vType id="scooter" vClass="scooter"/>${vehicle("scooter", "scooter")}`;
    const { scooter } = watch(await startStreet({}, routes), 10, ["scooter"]).seen;
    expect(scooter.at(-1).y).toBeCloseTo(-3.2 + 0.25 + 0.25, 3);
  });

  it("waits for oncoming traffic, and does not slow it", async () => {
    const simulation = await startStreet({ twoWay: true }, CYCLIST + CAR + oncoming(20));
    const names = ["o.0", "o.1", "o.2", "o.3", "o.4", "o.5", "o.6"];
    const { seen } = watch(simulation, 55, ["car", "bike", ...names]);
    expect(seen.car.at(-1).x).toBeGreaterThan(seen.bike.at(-1).x);
    for (const name of names) {
      expect(closest(seen.car, seen[name])).toBeGreaterThan(1);
      expect(least(seen[name], (s) => s.speed)).toBeGreaterThan(13);
    }
  });

  it("lets a cyclist overtake another within the lane", async () => {
    const simulation = await startStreet({ widths: [2.2] }, CYCLIST + vehicle("racer", "racer", 'departPos="50"'));
    const { racer, bike } = watch(simulation, 50, ["racer", "bike"]).seen;
    expect(racer.at(-1).x).toBeGreaterThan(bike.at(-1).x + 20);
    expect(closest(racer, bike)).toBeGreaterThan(0.25);
    expect(most(racer, (s) => Math.abs(s.lean))).toBeGreaterThan(0.02);
  });

  it("keeps cyclists who pass a bus one by one out of its tail", async () => {
    const bus = vehicle("bus", "bus", 'departPos="60"', '<stop lane="east_0" endPos="100" duration="200"/>');
    const cyclists = '<flow id="b" type="bike" begin="0" period="3" number="5"><route edges="east"/></flow>';
    const names = [0, 1, 2, 3, 4].map((at) => `b.${at}`);
    const { seen } = watch(await startStreet({ twoWay: true }, bus + cyclists + oncoming(20)), 150, ["bus", ...names]);
    for (const name of names) {
      expect(closest(seen[name], seen.bus)).toBeGreaterThan(0.1);
      expect(seen[name].at(-1).x).toBeGreaterThan(100);
    }
  });

  it("gets round a bus at its stop", async () => {
    const bus = vehicle("bus", "bus", 'departPos="150"', '<stop lane="east_0" endPos="150" duration="999"/>');
    const simulation = await startStreet({ twoWay: true }, bus + CAR + oncoming(10));
    const { seen, trips } = watch(simulation, 90, ["car", "bus"]);
    expect(trips.has("car")).toBe(true);
    expect(closest(seen.car, seen.bus)).toBeGreaterThan(0.4);
  });
});

describe("a free mover", () => {
  async function meet(street, rider, seconds = 30) {
    const simulation = await startStreet(street, CAR);
    const afterTick = addRider(simulation.world, rider);
    return watch(simulation, seconds, ["car", "rider"], { afterTick }).seen;
  }

  it("is passed with the clearance wherever in the lane they ride", async () => {
    for (const y of [-2.8, -2, -1.4]) {
      const { car, rider } = await meet({ twoWay: true }, { x: 80, y, speed: 4 });
      expect(car.at(-1).x).toBeGreaterThan(rider.at(-1).x);
      expect(closest(car, rider)).toBeGreaterThanOrEqual(1.5);
    }
  });

  it("is followed where there is no room", async () => {
    const { car, rider } = await meet({}, { x: 80, y: -2.5, speed: 4 });
    expect(closest(car, rider)).toBeGreaterThan(2.5);
    expect(car.at(-1).speed).toBeCloseTo(4, 1);
  });

  it("on the wrong side makes the car stop before they meet", async () => {
    const { car, rider } = await meet({}, { x: 200, y: -1.6, heading: Math.PI, speed: 4 }, 13.4);
    expect(car.at(-1).speed).toBeLessThan(0.5);
    expect(closest(car, rider)).toBeGreaterThan(0.5);
  });

  it("who crosses the road is let through", async () => {
    const { car, rider } = await meet({}, { x: 116, y: -33, heading: Math.PI / 2, speed: 4 }, 15);
    expect(closest(car, rider)).toBeGreaterThan(0.8);
    expect(car.at(-1).speed).toBeGreaterThan(12);
  });

  it("who drifts in from the side at a shallow angle is followed, not run into", async () => {
    for (let y = -13; y < -7; y++) {
      const { car, rider } = await meet({}, { x: 80, y, heading: 0.25, speed: 4 }, 16);
      expect(closest(car, rider)).toBeGreaterThan(0.3);
    }
  });

  it("on the pavement slows nobody", async () => {
    const { car } = await meet({}, { x: 80, y: -4.5, speed: 4 });
    expect(least(car, (s) => s.speed)).toBeGreaterThan(13.8);
  });

  it("is ignored by a staged driver", async () => {
    const simulation = await startStreet({}, CAR);
    const afterTick = addRider(simulation.world, { x: 80, y: -2.9, speed: 4 });
    advance(simulation, 0.1, afterTick);
    setStaged(simulation.world, see(simulation.world, "car").entity, true);
    expect(least(watch(simulation, 20, ["car"], { afterTick }).seen.car, (s) => s.speed)).toBeGreaterThan(13.8);
  });
});

it.each([false, true])(
  "a standing car does not slide into a rider beside its tail (left-hand: %s)",
  async (leftHand) => {
    const blocker = vehicle("blocker", "car", 'departPos="7.6"', '<stop lane="east_0" endPos="7.6" duration="5"/>');
    const simulation = await startStreet({ leftHand }, blocker + vehicle("v", "car", 'departPos="0.5"'));
    advance(simulation, 0.5);
    const { world } = simulation;
    const { Sideways } = world.components;
    const { entity } = see(world, "v");
    // As after a lane change. The rider is short of the lane, and so has no mark on it.
    [Sideways.offset[entity], Sideways.tail[entity], Sideways.busy[entity]] = [2.5, 2.5, 1];
    const afterTick = addRider(world, { x: -2, y: leftHand ? 1.3 : -1.3, speed: 0 });
    const { v, rider } = watch(simulation, 20, ["v", "rider"], { afterTick }).seen;
    expect(closest(v, rider)).toBeGreaterThan(ELBOW_ROOM / 2);
    expect(v.at(-1).x).toBeGreaterThan(50);
  },
);

import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { encodeEnvelope } from "../../../src/links/evi/codec.ts";
import { numericId } from "../../../src/links/evi/ids.ts";
import { SHAPES } from "../../../src/model/vehicles/kinds.ts";
import { describeWith, sharedPath } from "../../support/needs.ts";
import { advance, load, loadTexts } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";
import { linkedSimulation, measurePlayback, percentile, readRecording } from "./playback.ts";
import { at, EGO, NET, register, unregister, update, vehicleFrame } from "./support.ts";

let scenario;
beforeAll(async () => {
  scenario = await loadTexts({ "road.net.xml": NET });
});

function ride(ridden = scenario) {
  const { simulation, client, world } = linkedSimulation(ridden);
  simulation.step();
  const frames = (...reply) => {
    client.receive(reply);
    return advance(simulation, 0.1);
  };
  const fellow = (id) => {
    const { Pose, Lamps, RoadUser, Motion, Steering } = world.components;
    const entity = world.roadUsersByName.get(String(id));
    if (entity === undefined) return undefined;
    const [x, y, heading, speed] = [Pose.x[entity], Pose.y[entity], Pose.heading[entity], Motion.speed[entity]];
    const shape = SHAPES[RoadUser.shape[entity]];
    return { x, y, heading, speed, shape, signals: Lamps.signals[entity], lean: Steering.lean[entity] };
  };
  return { simulation, client, world, frames, fellow, reply: (...commands) => frames(vehicleFrame(...commands)) };
}

it("lets fellows of every type arrive and leave", () => {
  const { reply, fellow } = ride();
  reply(...[0, 1, 2, 3].map((type) => register(type + 1, at(10 * type), type)), register(EGO, at(1)));
  expect([1, 2, 3, 4, EGO].map((id) => fellow(id)?.shape)).toEqual(["car", "car", "lorry", "bicycle", undefined]);
  reply(unregister(2), unregister(99), unregister(3), register(3, at(77), 1));
  expect([fellow(2), fellow(3)]).toEqual([undefined, expect.objectContaining({ x: 77, shape: "car" })]);
});

it("takes a relay's riders without their register, and forgets those no longer listed", () => {
  const { frames, reply, fellow } = ride();
  const empty = new Uint8Array();
  frames(empty, vehicleFrame(update(5, at(3, 4))), empty, vehicleFrame(register(6, at(9), 1)));
  expect(fellow(5)).toMatchObject({ x: 3, y: 4, shape: "bicycle" });
  for (let count = 0; count < 40; count++) reply(update(5, at(3, 4, { speed: 5 })));
  expect(fellow(6)).toBeUndefined();
  expect(fellow(5).x).toBeLessThan(4);
  expect(fellow(5).speed).toBe(0);
});

it("keeps doors open through regular updates, without moving the car", () => {
  const { frames, reply, fellow } = ride();
  frames(
    vehicleFrame(register(1, at(50), 1)),
    vehicleFrame(update(1, { signals: [512] }), update(2, { signals: [512] })),
  );
  reply(update(1, at(50, 0, { signals: [2, 8], signalSum: 10 })));
  expect([fellow(1), fellow(2)]).toEqual([expect.objectContaining({ x: 50, y: 0, signals: 522 }), undefined]);
  reply(update(1, {}));
  expect(fellow(1).signals).toBe(10);
});

it("shows a vehicle once that is parked both here and at the server, with the server's doors", async () => {
  const text =
    "version: 1\nroads: [{id: main, points: [[0, 0], [90, 0]]}]\ntraffic: {parked: [{id: van, at: [50, -3]}]}";
  const { reply, fellow } = ride(await loadTexts({ "kerb.scenario.yaml": text }));
  reply(register(numericId("van"), at(50, -3), 1));
  reply(update(numericId("van"), at(50, -3, { signals: [512], signalSum: 512 })));
  expect([fellow(numericId("van")), fellow("van").signals]).toEqual([undefined, 512]);
});

it("sets lights, and skips signals that the network lacks", () => {
  const { frames, world } = ride();
  const signals = [{ state: 2 }, { index: 1, state: 3 }, { index: 2, state: 1 }];
  frames(
    encodeEnvelope({
      lights: {
        junctions: [
          { id: numericId("light"), signals },
          { id: 5, signals },
        ],
      },
    }),
  );
  expect(String.fromCharCode(...world.signals.letters)).toBe("ug");
});

it("turns V2X messages into events at the sender's longitude and latitude", () => {
  const commands = [
    { warning: { intensity: 1, description: "Car on the left" } },
    { wireless: { senderId: 4, location: { lon: 9, lat: 51.4511822 } } },
  ];
  const [warning, wireless] = ride().frames(vehicleFrame(), encodeEnvelope({ visual: { commands } }));
  expect(warning).toMatchObject({ type: "warning", text: "Car on the left", value: 1 });
  expect(wireless.type).toBe("wireless");
  expect(Math.hypot(wireless.x, wireless.y)).toBeLessThan(0.5);
});

it("coasts round the indicated corner when replies stop, and then halts", () => {
  const { reply, fellow, simulation } = ride();
  reply(register(1, at(198, 0, { speed: 10, edgeId: "in", signalSum: 1 })));
  advance(simulation, 0.6);
  expect(fellow(1).lean).toBeLessThan(-0.1);
  advance(simulation, 5);
  expect(fellow(1)).toMatchObject({
    x: expect.closeTo(204.5, 0),
    y: expect.closeTo(-2.8, 0),
    speed: expect.closeTo(0),
  });
});

it("follows a rider who really goes backwards, and puts a teleported car in its new place", () => {
  const { reply, fellow } = ride();
  reply(register(1, at(20)), register(2, at(20), 1));
  for (let count = 0; count < 40; count++) reply(update(1, at(15)), update(2, at(300)));
  expect([fellow(1).x, fellow(2).x]).toEqual([expect.closeTo(15, 1), expect.closeTo(300, 6)]);
});

it("keeps every pose finite, whatever it is sent", () => {
  const { frames, world } = ride();
  const number = fc.oneof(fc.double(), fc.integer({ min: -5, max: 220 }));
  const edgeId = fc.constantFrom("", "in", ":J_0", "__proto__");
  const position = fc.record({ x: number, y: number, angle: number, height: number, slope: number, edgeId });
  const report = fc.record({ id: fc.nat(3), state: fc.record({ position: fc.option(position), speed: number }) });
  const visual = fc
    .record({ lon: number, lat: number })
    .map((location) => ({ commands: [{ wireless: { location } }] }));
  const frame = fc.oneof(
    fc.uint8Array(),
    visual.map((message) => encodeEnvelope({ visual: message })),
    fc.array(report).map((reports) => vehicleFrame(...reports.map((each) => ({ update: each })))),
  );
  fc.assert(
    fc.property(fc.array(frame, { maxLength: 4 }), (reply) => {
      frames(...reply);
      const { Pose, Motion, Steering } = world.components;
      const columns = [Pose, Motion, Steering].flatMap(Object.values);
      return [...world.roadUsersByName.values()].every((entity) =>
        columns.every((all) => Number.isFinite(all[entity])),
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});

describeWith(["shared"], "the recordings, with jitter and stalls", () => {
  it.each(["example-intersection", "paderborn-north"])(
    "%s moves smoothly and close to the truth",
    SLOW,
    async (name) => {
      const { replies, net } = readRecording(sharedPath("evi", name));
      const { back, excess, errors, lags } = measurePlayback(await load(net), replies);
      expect(back).toBeLessThan(1e-6);
      expect(excess).toBeLessThan(0.1);
      expect(percentile(errors, 0.9)).toBeLessThan(0.15);
      expect(Math.abs(percentile(lags, 0.5))).toBeLessThan(0.005);
    },
  );
});

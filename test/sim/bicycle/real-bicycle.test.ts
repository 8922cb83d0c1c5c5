import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Simulation } from "../../../src/app/ride/simulation.ts";
import { captureFrame } from "../../../src/links/frames/capture.ts";
import { decodePose, decodeSteering, decodeWheel } from "../../../src/sim/bicycle/datagrams.ts";
import { PoseLink } from "../../../src/sim/bicycle/pose-link.ts";
import { realBicycle } from "../../../src/sim/bicycle/real-bicycle.ts";
import { riderInbox } from "../../../src/sim/bicycle/rider-inbox.ts";
import { DEFAULT_CALIBRATION, SensorLink } from "../../../src/sim/bicycle/sensor-link.ts";
import { poseDatagram } from "../../support/datagrams.ts";
import { advance } from "../../support/scenarios.ts";
import { emptyRoad } from "../../support/straight-road.ts";

async function connect(link) {
  const simulation = new Simulation(await emptyRoad(), { rider: true });
  const { world } = simulation;
  realBicycle(world).link = link;
  simulation.start();
  const rider = () => captureFrame(world).users[0];
  const wait = (seconds, afterTick = () => {}) => {
    advance(simulation, seconds, () => afterTick(rider()));
    return rider();
  };
  return { world, wait, status: () => world.statuses.get("Bicycle") };
}

describe("the bicycle model's poses", () => {
  it("move the rider evenly between datagrams, and stop it exactly at the last", async () => {
    const link = new PoseLink("original");
    const { wait, status } = await connect(link);
    const xs = [];
    for (let sent = 0; sent <= 60; sent++) {
      link.poses.offer(poseDatagram({ west: sent * 0.25, speed: 6.5 }));
      wait(0.05, ({ x }) => xs.push(x));
    }
    const steps = xs.slice(100).map((x, at) => xs[99 + at] - x);
    expect(Math.min(...steps)).toBeGreaterThan(0.045);
    expect(Math.max(...steps)).toBeLessThan(0.055);
    expect(status().level).toBe("ok");
    expect(wait(0.6)).toMatchObject({ x: 5, y: 0, speed: 0 });
    expect(status()).toEqual({ level: "alarm", text: "the bicycle model has fallen silent" });
  });

  it("are re-anchored to the start, by the option and by the key", async () => {
    const link = new PoseLink("start");
    const { world, wait } = await connect(link);
    const placeAfter = (pose) => {
      link.poses.offer(poseDatagram(pose));
      const { x, y, heading } = wait(0.3);
      return [x, y, heading].map((value) => Math.round(value * 1e4) / 1e4 + 0);
    };
    expect(placeAfter({ west: -2 })).toEqual([20, 0, 0]);
    expect(placeAfter({ west: 3, south: 1 })).toEqual([25, 1, 0]);
    riderInbox(world).reset = true;
    expect(placeAfter({ west: 3, south: 1, yaw: 90 })).toEqual([20, 0, 0]);
    expect(placeAfter({ west: 3, south: 5, yaw: 90 })).toEqual([24, 0, 0]);
  });

  it("drop and count what is short, not finite or a flood, and keep the newest", async () => {
    const link = new PoseLink("original");
    const { wait, status } = await connect(link);
    for (let west = 1; west <= 100; west++) link.poses.offer(poseDatagram({ west }));
    for (const bad of [
      poseDatagram({}).subarray(1),
      poseDatagram({ yaw: Number.NaN }),
      poseDatagram({ west: 1 / 0 }),
    ]) {
      link.poses.offer(bad);
    }
    expect(wait(0.1).x).toBe(-80);
    expect(status().text).toBe("connected; 83 dropped");
  });
});

describe("raw sensors", () => {
  const stride = (Math.PI * 0.622) / 9;
  async function sensors(calibration) {
    const link = new SensorLink({ ...DEFAULT_CALIBRATION, ...calibration });
    const ride = await connect(link);
    const send = ({ steering, wheel }, seconds) => {
      for (let sent = 0; sent < seconds * 20; sent++) {
        if (steering) link.steering.offer(Buffer.from(steering));
        if (wheel) link.wheel.offer(Buffer.from(wheel));
        ride.wait(0.05);
      }
      return ride.wait(0);
    };
    return { ...ride, link, send };
  }

  it("ride at the ESP32's rate and turn right for a positive angle, less the dead zone", async () => {
    const { send } = await sensors({ speedFactor: 0.5, deadZone: 0.02 });
    const { speed, steer, heading, lean } = send({ steering: "0.12000,0.5\n", wheel: "23.04" }, 1);
    expect([speed, steer]).toEqual([expect.closeTo(0.5 * 23.04 * stride, 5), expect.closeTo(-0.1, 6)]);
    expect(heading).toBeLessThan(-0.1);
    expect(lean).toBeLessThan(0);
    expect(send({ steering: "-0.015\n", wheel: "23.04" }, 0.1).steer).toBe(0);
  });

  it("smooth a Raspberry Pi's last three intervals, and stop without an alarm when the wheel does", async () => {
    const { send, link, wait, status } = await sensors();
    for (const text of ["1,9.0\n", "2,0.4\n", "3,0.2\n", "00000004,0.10000000\n"]) link.wheel.offer(Buffer.from(text));
    expect(wait(0.8).speed).toBeCloseTo(stride / 0.2875, 5);
    expect(send({ steering: "0\n" }, 1).speed).toBe(0);
    expect(status().level).toBe("ok");
  });

  it("filter the handlebar with the time constant", async () => {
    const { send } = await sensors({ steeringFilter: 0.5 });
    expect(send({ steering: "-0.4\n" }, 0.5).steer).toBeCloseTo(0.4 * (1 - Math.exp(-1)), 5);
  });

  it.each([{ steering: "0\n" }, { wheel: "20" }])("raise an alarm and stop when only %o goes on", async (rest) => {
    const { send, status } = await sensors();
    send({ steering: "0\n", wheel: "20" }, 1);
    expect(send(rest, 1.5).speed).toBe(0);
    expect(status().level).toBe("alarm");
  });
});

it("decodes any bytes to finite numbers or to nothing", () => {
  const text = fc.string({ unit: fc.constantFrom(..."0123456789.,-e\n Ix") }).map((each) => Buffer.from(each));
  const property = fc.property(
    fc.oneof(fc.uint8Array({ minLength: 64, maxLength: 64 }), fc.uint8Array(), text),
    (bytes) => {
      const numbers = [decodePose(bytes), [decodeSteering(bytes) ?? 0], decodeWheel(bytes)].flatMap((each) =>
        Object.values(each ?? {}),
      );
      expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 6, numRuns: 3000 });
});

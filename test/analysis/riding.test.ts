import { describe, expect, it } from "vitest";
import { clamp } from "../../src/base/geometry/scalar.ts";
import { randomStream } from "../../src/base/random.ts";
import { userWith } from "../support/recordings.ts";
import { loadTexts } from "../support/scenarios.ts";
import { analyse, moving, riding } from "./rides.ts";

const rider = riding({ x: 100, speed: 5 });
const stimulus = { type: "stimulus", time: 2, subject: "car", text: "door" };
const ramp = (time, from, rate) => clamp((time - from) * rate, 0, 1);
const react = (change, events = []) =>
  analyse(9, (time) => ({ ...rider(time), ...change(time) }), [], { events: [stimulus, ...events] });

describe("reaction time", () => {
  it("ends when a key goes down, however slowly the control follows", () => {
    const result = react((time) => ({ controls: { brake: ramp(time, 3.21, 5), steer: -ramp(time, 2.74, 2) } }));
    expect(result.brakeReactionTime).toBeCloseTo(1.21, 6);
    expect(result.steerReactionTime).toBeCloseTo(0.74, 6);
    expect(result.reactionTime).toBe(result.steerReactionTime);
  });

  it("is none for a small correction, a rider who already brakes, a late response, or one after a collision", () => {
    const braking = (from) => (time) => ({ controls: { brake: ramp(time, from, 5), steer: 0 } });
    expect(react((time) => ({ controls: { brake: 0, steer: 0.2 * Math.sin(time * 4) ** 2 } })).reactionTime).toBeNull();
    expect(react(braking(1.5)).reactionTime).toBeNull();
    expect(react(braking(7.1)).reactionTime).toBeNull();
    const collision = { type: "collision", time: 3, subject: "ego-vehicle", other: "house" };
    expect(react(braking(3.5), [collision]).reactionTime).toBeNull();
  });

  it("goes by speed and handlebar on a real bicycle, through noise and coasting", () => {
    const random = randomStream(1, "noise");
    const result = react((time) => ({
      controls: undefined,
      speed: 5 - 0.1 * time - 3 * ramp(time, 3.1, 1) + 0.04 * random(),
      steer: 0.03 + 0.2 * ramp(time, 3.6, 2) + 0.01 * random(),
    }));
    expect(Math.abs(result.brakeReactionTime - 1.1)).toBeLessThan(0.05);
    expect(Math.abs(result.steerReactionTime - 1.6)).toBeLessThan(0.05);
    expect(react((time) => ({ controls: undefined, speed: 5 - 0.3 * time })).reactionTime).toBeNull();
  });

  it("goes with the encounter that was staged", () => {
    const braking = (time) => ({ ...rider(time), controls: { brake: ramp(time, 3, 5), steer: 0 } });
    const cars = [moving({ name: "other", x: 110, y: -2 }), moving({ x: 125, y: -2 })];
    expect(analyse(8, braking, cars, { events: [stimulus] }).encounters).toMatchObject([
      { other: "other", staged: false, reactionTime: null },
      { other: "car", staged: true, stimulus: "door", reactionTime: expect.closeTo(1, 6) },
    ]);
  });

  it("leaves an actor's encounter from before the stimulus unstaged", () => {
    const bus = (time) => userWith({ x: Math.min(90 + 10 * time, 140), y: 2.5, speed: time < 5 ? 10 : 0 });
    const events = [
      { ...stimulus, time: 5 },
      { type: "conflict", time: 7, subject: "car" },
    ];
    expect(analyse(12, rider, [bus], { events }).encounters).toMatchObject([
      { pass: "overtaken", staged: false },
      { pass: "standing", staged: true },
    ]);
  });
});

describe("speed and lateral position", () => {
  it("have the mean and deviation of a sine", () => {
    const weaving = (time) => ({
      ...rider(time),
      y: -0.5 + 0.4 * Math.sin(Math.PI * time),
      speed: 5 + Math.sin(Math.PI * time),
    });
    const result = analyse(100, weaving);
    expect(result.meanLateralPosition).toBeCloseTo(-0.5, 3);
    expect(result.sdLateralPosition).toBeCloseTo(0.4 / Math.SQRT2, 3);
    expect(result.meanSpeed).toBeCloseTo(5, 3);
    expect(result.sdSpeed).toBeCloseTo(Math.SQRT1_2, 3);
    expect(result.distance).toBeCloseTo(500, 3);
  });

  it("have no lateral position off the road or against it", () => {
    expect(analyse(2, riding({ x: 100, y: 20, speed: 5 })).meanLateralPosition).toBeNull();
    expect(analyse(2, riding({ x: 100, heading: Math.PI, speed: 5 })).meanLateralPosition).toBeNull();
  });

  it("keep a short trace of a long ride, with its ends and its closest moment", () => {
    const { trace } = analyse(300, rider, [moving({ x: -1000, y: 2.4, speed: 13 })]);
    expect(trace.length).toBeLessThanOrEqual(501);
    expect([trace[0].time, trace.at(-1).time]).toEqual([0, 300]);
    expect(Math.min(...trace.map(({ nearest }) => nearest))).toBeCloseTo(1.2, 6);
  });
});

describe("red lights", async () => {
  const edge = (id, from, to, shape) =>
    `<edge id="${id}" from="${from}" to="${to}"><lane id="${id}_0" index="0" speed="10" length="50" shape="${shape}"/></edge>`;
  const { network } = await loadTexts({
    "lit.net.xml": `<net version="1.9">
      ${edge("in", "A", "J", "0,0 50,0")}${edge("on", "J", "B", "60,0 110,0")}${edge("right", "J", "C", "55,-5 55,-55")}
      <tlLogic id="L" type="static" programID="0" offset="0"><phase duration="9" state="rG"/></tlLogic>
      <junction id="A" type="dead_end" x="0" y="0"/><junction id="B" type="dead_end" x="110" y="0"/>
      <junction id="C" type="dead_end" x="55" y="-55"/><junction id="J" type="traffic_light" x="55" y="0" incLanes="in_0"/>
      <connection from="in" to="on" fromLane="0" toLane="0" tl="L" linkIndex="0" dir="s" state="o"/>
      <connection from="in" to="right" fromLane="0" toLane="0" tl="L" linkIndex="1" dir="r" state="o"/>
    </net>`,
  });
  // The front is on the line at 2 s.
  const straight = riding({ x: 40, speed: 5 });
  const turning = (time) => (time < 3 ? straight(time) : riding({ x: 55, heading: -Math.PI / 2, speed: 5 })(time - 3));
  const count = (motion, letters, seconds = 8) => analyse(seconds, motion, [], { network, letters }).redLightCrossings;

  it("go by the signal for the way that the rider took", () => {
    expect([count(straight, () => "rG"), count(turning, () => "rG")]).toEqual([1, 0]);
    expect([count(straight, () => "Gr"), count(turning, () => "Gr")]).toEqual([0, 1]);
  });

  it("go by the moment at which the front crossed", () => {
    expect(count(straight, (time) => (time < 2.03 ? "yy" : "rr"))).toBe(0);
    expect(count(straight, (time) => (time < 1.97 ? "yy" : "rr"))).toBe(1);
    expect(count(straight, (time) => (time < 2.03 ? "uu" : "GG"))).toBe(1);
  });

  it("count a ride that ends inside the junction only if every way was red", () => {
    expect([count(straight, () => "rr", 2.5), count(straight, () => "rG", 2.5)]).toEqual([1, 0]);
  });

  it("do not count stopping short, the pavement or the other direction", () => {
    const motions = [
      riding({ x: 41.9, speed: 1 }),
      riding({ x: 40, y: -3, speed: 5 }),
      riding({ x: 60, heading: Math.PI, speed: 5 }),
    ];
    expect(motions.map((motion) => count(motion, () => "rr"))).toEqual([0, 0, 0]);
  });
});

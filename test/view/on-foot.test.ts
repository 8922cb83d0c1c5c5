import { describe, expect, it } from "vitest";
import { paceOf, postureOnFoot } from "../../src/view/users/gait.ts";
import { gazeAt, warinessOf } from "../../src/view/users/gaze.ts";
import { ADULT, CHILD } from "../../src/view/users/physique.ts";
import { loadTexts } from "../support/scenarios.ts";
import { frameUser } from "./frame-users.ts";
import { startView } from "./support.ts";

const postureAt = (strides, pace, physique = ADULT) => postureOnFoot({ strides, gaze: 0, weight: 0 }, pace, physique);
const adultAt = (speed) => paceOf(speed, 1.74, ADULT);
const PHASES = Array.from({ length: 200 }, (_, at) => at / 200);

/** The height of the heel or the toes, whichever is lower. */
function soleHeight({ ankles, toes }, foot) {
  const [cos, sin] = [Math.cos(toes[foot]), Math.sin(toes[foot])];
  return ankles[foot].z - 0.08 * cos - Math.max(0.19 * sin, -0.08 * sin);
}

describe("gait", () => {
  it.each([0.5, 1.3, 3.5])("a standing foot does not slide at %f m/s", (speed) => {
    const pace = adultAt(speed);
    const footAt = (strides) => strides / pace.stridesPerMetre + postureAt(strides, pace).ankles[0].x;
    expect(footAt(0.5 * pace.contact)).toBeCloseTo(footAt(0.25 * pace.contact), 6);
  });

  it("a walker always has a foot on the ground, and a runner flies", () => {
    const flightAt = (speed) =>
      PHASES.map((phase) => postureAt(phase, adultAt(speed))).filter((posture) =>
        [0, 1].every((foot) => soleHeight(posture, foot) > 1e-6),
      ).length / PHASES.length;
    expect(flightAt(1.4)).toBe(0);
    expect(flightAt(3.5)).toBeCloseTo(0.28, 1);
  });

  it.each([
    [ADULT, 1.74],
    [CHILD, 1.22],
  ])("no leg is stretched and no foot is under the ground", (physique, height) => {
    for (const speed of [0, 0.1, 0.6, 1.3, 1.8, 2.3, 3, 5]) {
      const postures = PHASES.map((phase) => postureAt(phase, paceOf(speed, height, physique), physique));
      const legs = postures.map(({ hips, ankles: [ankle] }) => Math.hypot(hips.x - ankle.x, hips.z - ankle.z));
      expect(Math.max(...legs)).toBeLessThan(2 * physique.thigh + 1e-9);
      expect(Math.min(...postures.map((posture) => soleHeight(posture, 0)))).toBeGreaterThan(-0.005);
    }
  });

  it("a child takes quicker steps than an adult, and runs at a speed at which an adult walks", () => {
    const stepsPerMinute = (speed, height, physique) => 120 * speed * paceOf(speed, height, physique).stridesPerMetre;
    expect(stepsPerMinute(1.3, 1.74, ADULT)).toBeCloseTo(114, 0);
    expect(stepsPerMinute(1.2, 1.22, CHILD)).toBeCloseTo(153, 0);
    expect([paceOf(2.05, 1.22, CHILD).run, adultAt(2.05).run]).toEqual([1, 0]);
  });
});

describe("gaze", async () => {
  const { network } = await loadTexts({ "a.yaml": "version: 1\nroads: [{ id: a, points: [[0, 0], [100, 0]] }]" });
  const NORTH = Math.PI / 2;

  it.each([
    ["stands at the kerb", -3.6, 0, 0, 1],
    ["is about to cross", -4.5, NORTH, 1.3, 1],
    ["walks along the pavement", -4.5, 0, 1.3, 0],
    ["has crossed", 4, NORTH, 1.3, 0],
    ["stands far from the road", -12, NORTH, 0, 0],
    ["runs into the road", -3.6, NORTH, 3.5, 0],
  ])("someone who %s", (_, y, heading, speed, wariness) => {
    expect(warinessOf(network, { x: 50, y, z: 0, heading }, adultAt(speed))).toBe(wariness);
  });

  it("the wary look both ways within five seconds", () => {
    const looks = PHASES.map((share) => gazeAt(5 * share, 7, 1, adultAt(0)));
    expect([Math.min(...looks), Math.max(...looks)]).toEqual([expect.closeTo(-1.22, 2), expect.closeTo(1.22, 2)]);
  });

  it("is the same at a moment, however one got there", () => {
    const gazeAfter = (times) => {
      const view = startView({ scene: { network } });
      for (const time of times) {
        view.world.feed.paused = true;
        view.receive(time, [frameUser(1, "bicycle", { x: 45 }), frameUser(2, "child", { x: 50, y: -3.6 })]);
        view.render();
      }
      return view.world.components.Gait.gaze[view.world.entitiesBySerial.get(2)];
    };
    expect(gazeAfter([6.8, 6.9, 7])).toBe(gazeAfter([20, 7]));
    expect(gazeAfter([9])).not.toBeCloseTo(gazeAfter([7]), 1);
  });
});

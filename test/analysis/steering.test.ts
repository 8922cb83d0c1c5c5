import { describe, expect, it } from "vitest";
import { ReactionWatch } from "../../src/analysis/reaction.ts";
import { toTicks } from "../../src/base/time.ts";
import { controlsFor } from "../../src/sim/bicycle/handling.ts";
import { riderInbox } from "../../src/sim/bicycle/rider-inbox.ts";
import { riderPilot } from "../../src/sim/script/autopilot/pilot.ts";
import { riderOf } from "../../src/sim/world/road-users.ts";
import { scenarioWith } from "../sim/script/support.ts";
import { generateNet, loadSumo } from "../support/generated.ts";
import { describeWith, sharedPath } from "../support/needs.ts";
import { advance, load, startSimulation } from "../support/scenarios.ts";
import { SLOW } from "../support/tiers.ts";

/** A straight, a bend to the left of 15 m radius from 40 m on, and a turn to the right at a crossing. */
const bend = [0, 1, 2, 3, 4, 5, 6].map((step) => (step * Math.PI) / 12);
const WINDING = {
  roads: [
    {
      id: "main",
      points: [
        [-40, 0],
        [-20, 0],
        [-8, 0],
        ...bend.map((angle) => [15 * Math.sin(angle), 15 - 15 * Math.cos(angle)]),
        [15, 25],
        [15, 50],
        [15, 120],
      ],
    },
    {
      id: "side",
      points: [
        [-40, 60],
        [80, 60],
      ],
    },
  ],
  rider: { start: { road: "main", distance: 5 }, finish: { road: "side", distance: 100 }, startSpeed: 5 },
};
const STRAIGHT_ON = { ...WINDING, rider: { ...WINDING.rider, finish: { road: "main", distance: 160 } } };

/**
 * Rides the autopilot's line, with the steering as `hands` make it of the wished one. Returns the rider's state at each
 * tick.
 */
function ticksOf(scenario, seconds, hands = (wished, _time) => wished) {
  const simulation = startSimulation(scenario, { rider: true });
  const { Controls, Pose, Motion, Steering, RoadUser, Body } = simulation.world.components;
  const ticks = [];
  advance(simulation, seconds, (world) => {
    const rider = riderOf(world);
    const controls = { brake: 0, steer: Controls.steer[rider] };
    const pose = { x: Pose.x[rider], y: Pose.y[rider], z: Pose.z[rider], heading: Pose.heading[rider] };
    const body = { shape: RoadUser.shape[rider], length: Body.length[rider] };
    const state = { ...pose, ...body, speed: Motion.speed[rider], steer: Steering.steer[rider] };
    if (!world.ended) ticks.push({ time: world.time, state, controls });
    const wish = riderPilot(world).ride(world, rider, 0.01);
    controlsFor(world, rider, wish);
    const steer = hands(Controls.steer[rider], world.time);
    Object.assign(riderInbox(world), { power: Controls.power[rider], brake: Controls.brake[rider], steer });
    Controls.steer[rider] = controls.steer;
  });
  return ticks;
}

function steerReactions({ network }, ticks, stimuli) {
  const watch = new ReactionWatch(network);
  for (const tick of ticks) {
    if (stimuli.some((time) => toTicks(time) === toTicks(tick.time))) watch.stimulate({ time: tick.time });
    watch.ride(tick);
  }
  watch.settle();
  return watch.reactions.map(({ time, steerReactionTime }) => [time, steerReactionTime]);
}

const everySecondOf = (ticks) =>
  ticks
    .map(({ time }) => time)
    .filter((time) => toTicks(time) % 100 === 0)
    .slice(2);
const falseReactions = (scenario, ticks) =>
  steerReactions(scenario, ticks, everySecondOf(ticks)).filter(([, seconds]) => seconds !== null);
const onHandlebar = (ticks) => ticks.map(({ time, state }) => ({ time, state }));

/** Wobbles a little on the straight, and by more than the threshold in a bend. */
const unsteady = (wished, time) => wished + (0.06 + 0.8 * Math.min(0.3, Math.abs(wished))) * Math.sin(9 * time);

describe("following the road is no steering reaction", () => {
  it.each([
    ["a steady cyclist", "bicycle", undefined],
    ["an unsteady cyclist", "bicycle", unsteady],
    ["a driver", "car", undefined],
  ])("for %s in a bend and a turn", SLOW, async (_, vehicle, hands) => {
    const scenario = await scenarioWith({ ...WINDING, rider: { ...WINDING.rider, vehicle } });
    const ticks = ticksOf(scenario, 35, hands);
    expect(falseReactions({}, ticks).length).toBeGreaterThan(5);
    expect(falseReactions(scenario, ticks)).toEqual([]);
  });

  it("on a real bicycle's handlebar", async () => {
    const scenario = await scenarioWith(WINDING);
    const ticks = onHandlebar(ticksOf(scenario, 35));
    expect(falseReactions({}, ticks).length).toBeGreaterThan(3);
    expect(falseReactions(scenario, ticks)).toEqual([]);
  });

  it("nor is holding still while the road bends away", async () => {
    const scenario = await scenarioWith(WINDING);
    expect(
      steerReactions(
        scenario,
        ticksOf(scenario, 11, () => 0),
        [5.5],
      ),
    ).toEqual([[5.5, null]]);
  });

  describeWith(["shared"], "in a real town", () => {
    it("out of tight corners, and when turning round where no link does", SLOW, async () => {
      const scenario = await load(sharedPath("corpus/vce-paderborn-north/paderborn-north.net.xml"), { seed: 1 });
      const [ticks, stimuli] = [ticksOf(scenario, 160), [94, 118, 134, 150]];
      expect(steerReactions({}, ticks, stimuli).filter(([, seconds]) => seconds === null)).toEqual([]);
      expect(steerReactions(scenario, ticks, stimuli).filter(([, seconds]) => seconds !== null)).toEqual([]);
    });
  });

  describeWith(["sumo"], "on a SUMO map", () => {
    it("through its junctions", SLOW, async () => {
      const scenario = await loadSumo(
        generateNet("--rand --rand.iterations 30 --rand.min-distance 30 --rand.max-distance 70 --seed 3"),
        "",
        "",
      );
      const ticks = ticksOf(scenario, 150);
      expect(falseReactions({}, ticks).length).toBeGreaterThan(20);
      expect(falseReactions(scenario, ticks)).toEqual([]);
    });
  });
});

describe.each([
  ["on the straight", WINDING, 3],
  ["as the bend begins", WINDING, 6.5],
  ["in the bend", WINDING, 9],
  ["before a turn", WINDING, 17],
  ["in a junction that is crossed", STRAIGHT_ON, 19.5],
])("a swerve %s", (_, keys, from) => {
  it.each([1, -1])("to the side %d is timed from its onset", SLOW, async (side) => {
    const scenario = await scenarioWith(keys);
    const ticks = ticksOf(scenario, 35, (wished, time) => (time >= from && time < from + 0.7 ? side : wished));
    const [[, seconds]] = steerReactions(scenario, ticks, [from - 1.2]);
    expect(seconds).toBeCloseTo(1.2, 1);
  });
});

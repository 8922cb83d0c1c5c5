import { expect, it } from "vitest";
import { Simulation } from "../../../src/app/ride/simulation.ts";
import { randomStream } from "../../../src/base/random.ts";
import { nodeLink } from "../../../src/sim/robots/multi-node.ts";
import { loadTexts } from "../../support/scenarios.ts";
import { yardText } from "./yard.ts";

const SPEED = 5;

it.each([
  [1, 1],
  [1, 4],
  [10, 10],
  [5, 15],
  [25, 35],
])("moves a remote robot smoothly when its poses come every %i to %i ticks", async (least, most) => {
  const simulation = new Simulation(await loadTexts({ "yard.scenario.yaml": yardText() }), {});
  const { world } = simulation;
  nodeLink(world).isLinked = true;
  simulation.start();
  const random = randomStream(1, "gaps");
  const places = [];
  for (let [tick, dueTick] = [0, 0]; tick < 1000; tick++) {
    if (tick === dueTick) {
      nodeLink(world).heard = new Map([
        [
          "far",
          [
            [(SPEED * tick) / 100, -30, 0],
            [0, 0, 0],
          ],
        ],
      ]);
      dueTick += least + Math.floor(random() * (most - least + 1));
    }
    simulation.step();
    places.push(world.components.Pose.x[world.roadUsersByName.get("far")]);
  }
  const speeds = places.slice(300).map((x, at) => (x - places[299 + at]) * 100);
  expect(Math.min(...speeds)).toBeGreaterThanOrEqual(0);
  expect(speeds.filter((speed) => speed < SPEED / 2).length).toBeLessThan(speeds.length / 20);
  expect(Math.max(...speeds)).toBeLessThan(1.6 * SPEED);
  expect(10 * SPEED - places.at(-1)).toBeLessThan((SPEED * (2 * most + 3)) / 100);
});

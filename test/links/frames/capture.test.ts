import { expect, it } from "vitest";
import { Simulation } from "../../../src/app/ride/simulation.ts";
import { captureFrame } from "../../../src/links/frames/capture.ts";
import { spawnRoadUser } from "../../../src/sim/world/road-users.ts";
import { emptyRoad } from "../../support/straight-road.ts";

it("carries the rider and only those near the rider or the focus", async () => {
  const { world } = new Simulation(await emptyRoad(), { rider: true });
  for (const x of [300, 340, 1500]) {
    const body = { length: 4, width: 2, height: 1.5 };
    const car = spawnRoadUser(world, { name: `at ${x}`, typeName: "car", shape: "car", colour: 0, ...body });
    world.components.Pose.x[car] = x;
  }
  const seen = () => captureFrame(world).users.map(({ x }) => x);
  expect(seen()).toEqual([20, 300]);
  world.focus = { x: 1400, y: 0 };
  expect(seen()).toEqual([20, 300, 1500]);
});

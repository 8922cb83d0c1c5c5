import { expect, it, vi } from "vitest";
import { createEcsWorld } from "../../../src/base/ecs/world.ts";
import { advance, load, startSimulation } from "../../support/scenarios.ts";
import { SLOW } from "../../support/tiers.ts";

vi.mock("../../../src/base/ecs/world.ts", { spy: true });

it("a ride is the same whether its stores start large or have to grow", SLOW, async () => {
  const scenario = await load("town");
  const ride = () => {
    const simulation = startSimulation(scenario, { rider: true, autopilot: true });
    advance(simulation, 30);
    const { capacity, components, roadUsersByName } = simulation.world;
    const { x, y, heading } = components.Pose;
    return { capacity, poses: [...roadUsersByName].map(([name, user]) => [name, x[user], y[user], heading[user]]) };
  };
  const roomy = ride();
  const { createEcsWorld: create } = await vi.importActual("../../../src/base/ecs/world.ts");
  vi.mocked(createEcsWorld).mockImplementation((schemas, context) => create(schemas, context, 2));
  const grown = ride();
  expect(grown.capacity).toBeLessThan(roomy.capacity);
  expect(grown.poses.length).toBeGreaterThan(50);
  expect(grown.poses).toEqual(roomy.poses);
});

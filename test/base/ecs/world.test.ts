import { expect, it } from "vitest";
import { attach, createEcsWorld, defineResource, spawn } from "../../../src/base/ecs/world.ts";

const schemas = { Thing: { size: "f64", label: "text" } };

it("keeps every value while its stores grow", () => {
  const world = createEcsWorld(schemas, {});
  const { Thing } = world.components;
  const entities = Array.from({ length: 3000 }, (_, index) => {
    const entity = spawn(world);
    attach(world, entity, Thing, { size: index + 0.5, label: `thing ${index}` });
    return entity;
  });
  expect(entities.map((entity) => Thing.size[entity])).toEqual(entities.map((_, index) => index + 0.5));
  expect(Thing.label[entities[2999]]).toBe("thing 2999");
});

it("shares neither stores nor resources between worlds", () => {
  const list = defineResource(() => []);
  const [one, other] = [createEcsWorld(schemas, {}), createEcsWorld(schemas, {})];
  attach(one, spawn(one), one.components.Thing, { size: 7, label: "" });
  list(one).push("only here");
  expect(other.components.Thing.size[spawn(other)]).toBe(0);
  expect([list(one), list(other)]).toEqual([["only here"], []]);
});

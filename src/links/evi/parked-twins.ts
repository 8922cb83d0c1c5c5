import { query } from "bitecs";
import { defineResource } from "../../base/ecs/world.ts";
import type { World } from "../../sim/world/world.ts";
import { numericId } from "./ids.ts";
import { type State, signalsOf } from "./messages.ts";

/** The scenario's parked vehicles by their EVI number, with the signals last reported for each. */
const parkedById = defineResource((world: World) => {
  const { Parked, RoadUser } = world.components;
  const parked = Array.from(query(world, [Parked]));
  return new Map(parked.map((entity) => [numericId(RoadUser.name[entity]), { entity, reported: 0 }]));
});

/**
 * A server that runs the same scenario reports the vehicles that are parked here too. They must not stand twice, so they
 * take only a change of their doors and lamps from it. Returns whether the report was of such a one.
 */
export function reportParkedTwin(world: World, id: number, state: State | null): boolean {
  const twin = parkedById(world).get(id);
  if (!twin) return false;
  const signals = state ? signalsOf(state) : twin.reported;
  if (signals !== twin.reported) world.components.Lamps.signals[twin.entity] = signals;
  twin.reported = signals;
  return true;
}

import { defineResource } from "../../base/ecs/world.ts";
import { clamp } from "../../base/geometry/scalar.ts";
import { emit, type World } from "../../sim/world/world.ts";
import { numericId } from "./ids.ts";
import { letterCodeOf } from "./light-states.ts";
import { eviProjection } from "./lon-lat.ts";
import type { JunctionMessage, VisualCommand } from "./messages.ts";

const MAX_VISUALS = 256;
const MAX_WARNING_CHARACTERS = 200;

const lightsById = defineResource(
  ({ scenario }: World) => new Map(scenario.network.lights.map(({ id }, index) => [numericId(id), index])),
);
const projection = defineResource(({ scenario }: World) => eviProjection(scenario.network.geo));

/** Lights and signals that this network lacks are skipped. */
export function applyLights(world: World, junctions: readonly JunctionMessage[]): void {
  const { offsets, letters } = world.signals;
  const lights = lightsById(world);
  for (const { id, signals } of junctions) {
    const light = lights.get(id);
    if (light === undefined) continue;
    for (const { index, state } of signals) {
      if (offsets[light] + index < offsets[light + 1]) letters[offsets[light] + index] = letterCodeOf(state);
    }
  }
}

/** Turns V2X messages into events. A sender is located by longitude and latitude: its x and y are never filled. */
export function applyVisuals(world: World, commands: readonly VisualCommand[]): void {
  for (const { warning, wireless } of commands.slice(0, MAX_VISUALS)) {
    if (warning) {
      const text = warning.description.slice(0, MAX_WARNING_CHARACTERS);
      emit(world, { type: "warning", text, value: clamp(warning.intensity || 0, 0, 1) });
    }
    if (!wireless?.location || !Number.isFinite(wireless.location.lon + wireless.location.lat)) continue;
    const { x, y } = projection(world).toWorld(wireless.location.lon, wireless.location.lat);
    if (Number.isFinite(x + y)) emit(world, { type: "wireless", subject: String(wireless.senderId), x, y });
  }
}

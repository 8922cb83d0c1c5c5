import type { Entity } from "../../base/ecs/world.ts";
import { runWarnings } from "../world/run-warnings.ts";
import { emit, type World } from "../world/world.ts";

export function placeOf({ components: { Pose } }: World, entity: Entity): { x: number; y: number } {
  return { x: Pose.x[entity], y: Pose.y[entity] };
}

export function emitStimulus(world: World, entity: Entity, text: string): void {
  emit(world, { type: "stimulus", subject: world.components.RoadUser.name[entity], text, ...placeOf(world, entity) });
}

/** Says in the events and at the end of the run that an action changed nothing. */
export function ignore(world: World, action: string, subject: string, reason: string): void {
  emit(world, { type: "action-ignored", subject, text: `${action}: ${reason}` });
  runWarnings(world).add(`The action "${action}" had no effect: ${reason}`, subject);
}

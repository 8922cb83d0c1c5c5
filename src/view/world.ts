import { query } from "bitecs";
import { viewSchemas } from "../../components/view.ts";
import { type System, type SystemDefiner, systemDefiner } from "../base/ecs/system.ts";
import { createEcsWorld, type EcsWorld, type Entity } from "../base/ecs/world.ts";
import type { Scene } from "../model/frames/messages.ts";
import type { Feed } from "./feed.ts";
import type { Stage, Surroundings } from "./stage.ts";
import type { Viewer } from "./viewer.ts";

export interface ViewContext {
  readonly scene: Scene;
  readonly stage: Stage;
  readonly surroundings: Surroundings;
  readonly feed: Feed;
  readonly viewer: Viewer;
  /** Lies over the picture. What a system adds here it removes when it finishes. */
  readonly overlay: HTMLElement;
}

/** One scene at one quality. The feed and the viewer outlive it. */
export interface ViewWorld extends EcsWorld<typeof viewSchemas>, ViewContext {
  /** Real seconds, on the clock of `Feed.receiveFrame`. */
  now: number;
  /** Real milliseconds between the end of the last turn and the start of this one. */
  awayMs: number;
  readonly entitiesBySerial: Map<number, Entity>;
}

export type RenderSystem = System<ViewWorld>;
export const defineRenderSystem: SystemDefiner<ViewWorld> = systemDefiner<ViewWorld>();

export function createViewWorld(context: ViewContext): ViewWorld {
  return createEcsWorld(viewSchemas, { ...context, now: 0, awayMs: 0, entitiesBySerial: new Map<number, Entity>() });
}

export function seenRider(world: ViewWorld): Entity | undefined {
  return query(world, [world.components.Rider])[0];
}

export function countSeen(world: ViewWorld): number {
  return world.entitiesBySerial.size;
}

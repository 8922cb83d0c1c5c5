import { defineResource } from "../../base/ecs/world.ts";
import type { World } from "./world.ts";

/** Where a program wants the views' camera, until the host has passed it on. */
export const cameraRequest = defineResource(
  (_: World): { isNew: boolean; position?: { x: number; y: number; z: number }; farClip?: number } => ({
    isNew: false,
  }),
);

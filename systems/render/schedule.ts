import type { RenderSystem } from "../../src/view/world.ts";
import { camera } from "./camera.ts";
import { draw } from "./draw.ts";
import { frameReceive } from "./frame-receive.ts";
import { hud } from "./hud.ts";
import { poseBlending } from "./pose-blending.ts";
import { signalHeads } from "./signal-heads.ts";
import { surroundings } from "./surroundings.ts";
import { vehicleInstances } from "./vehicle-instances.ts";

/** The order of the render loop, written here and nowhere else. */
export const renderLoop: readonly RenderSystem[] = [
  frameReceive,
  poseBlending,
  vehicleInstances,
  signalHeads,
  camera,
  surroundings,
  hud,
  draw,
];

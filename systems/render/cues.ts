import { IDLE } from "../../src/base/ecs/system.ts";
import { defineResource } from "../../src/base/ecs/world.ts";
import { Presenter } from "../../src/view/cues/presenter.ts";
import { defineRenderSystem, type ViewWorld } from "../../src/view/world.ts";

const presenterOf = defineResource((world: ViewWorld) => {
  const { scene, viewer } = world;
  return scene.cues && viewer.sideYaw === undefined ? new Presenter(world, scene.cues) : undefined;
});

/** Gives cues and prompts in the frame that learns of them, and times the rider's responses. */
export const cues = defineRenderSystem("cues", (world) => presenterOf(world)?.turn(), {
  period: ({ scene }) => (scene.cues ? 1 : IDLE),
  finish: (world) => presenterOf(world)?.dispose(),
});

import { defineRenderSystem } from "../../src/view/world.ts";

/** Draws the stage. The renderer's counts then cover this frame with all its passes. */
export const draw = defineRenderSystem("draw", ({ stage: { renderer, scene, camera } }) => {
  renderer.info.reset();
  renderer.render(scene, camera);
});

import { mirrorsOf } from "../../src/view/mirrors/mirrors.ts";
import { hasPicture } from "../../src/view/opening/opening.ts";
import { defineRenderSystem } from "../../src/view/world.ts";

/** Draws the stage. The renderer's counts then cover this frame with all its passes. */
export const draw = defineRenderSystem("draw", (world) => {
  const { renderer, scene, camera } = world.stage;
  renderer.info.reset();
  if (hasPicture(world) || renderer.xr.isPresenting) {
    mirrorsOf(world)?.draw();
    renderer.render(scene, camera);
  } else {
    // The browser compiles the shaders while the rest is built.
    renderer.compile(scene, camera);
    renderer.getContext().flush();
  }
});

import { rushOf } from "../../src/view/opening/opening.ts";
import { defineRenderSystem } from "../../src/view/world.ts";

/** Keeps the map's tiles, levels of detail and shadows fitted to the camera. */
export const surroundings = defineRenderSystem(
  "surroundings",
  (world) => world.surroundings.update(world.feed.playback.time, rushOf(world)),
  {
    finish: (world) => world.surroundings.dispose(),
  },
);

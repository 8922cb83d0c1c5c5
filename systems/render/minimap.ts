import { IDLE } from "../../src/base/ecs/system.ts";
import { defineResource } from "../../src/base/ecs/world.ts";
import { subjectOf } from "../../src/view/camera/camera.ts";
import { Minimap } from "../../src/view/hud/minimap.ts";
import { defineRenderSystem, type ViewWorld } from "../../src/view/world.ts";

const mapOf = defineResource((world: ViewWorld) => {
  const map = new Minimap(world.scene);
  map.canvas.hidden = true;
  world.overlay.append(map.canvas);
  return map;
});

/** Keeps the minimap centred on the rider, with an arrow for each recent V2X message. */
export const minimap = defineRenderSystem(
  "minimap",
  (world) => {
    const { feed, viewer, stage } = world;
    const map = mapOf(world);
    for (const { type, subject, x, y, time } of feed.events) {
      if (type === "wireless" && x !== undefined && y !== undefined)
        map.addMessage(subject ?? `${x} ${y}`, { x, y }, time);
    }
    map.age(feed.playback.time);
    map.canvas.hidden = !viewer.minimap;
    if (!viewer.minimap) return;
    const { x, y, heading } = subjectOf(world);
    map.paint({ x: x + stage.origin.x, y: y + stage.origin.y }, heading, feed.playback.time);
  },
  {
    period: ({ viewer }) => (viewer.sideYaw === undefined ? 1 : IDLE),
    finish: (world) => mapOf(world).canvas.remove(),
  },
);

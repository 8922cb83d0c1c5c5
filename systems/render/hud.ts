import { IDLE } from "../../src/ecs/system.ts";
import { defineResource } from "../../src/ecs/world.ts";
import { Hud, noticeOf } from "../../src/view/hud/hud.ts";
import { defineRenderSystem, seenRider, type ViewWorld } from "../../src/view/world.ts";

const panel = defineResource((world: ViewWorld) => {
  const hud = new Hud();
  if (world.viewer.sideYaw === undefined) world.overlay.append(hud.root);
  return hud;
});

/** Keeps the rider told of speed, statuses, warnings and collisions. */
export const hud = defineRenderSystem(
  "hud",
  (world) => {
    const rider = seenRider(world);
    const shown = panel(world);
    shown.showSpeed(rider === undefined ? undefined : world.components.Motion.speed[rider]);
    shown.showStatuses(world.feed.statuses);
    shown.showNotice(
      world.feed.events.map((event) => noticeOf(event, world.scene.riderName)).findLast(Boolean),
      world.now,
    );
  },
  {
    period: ({ viewer }) => (viewer.sideYaw === undefined ? 1 : IDLE),
    finish: (world) => panel(world).root.remove(),
  },
);

import { IDLE } from "../../src/ecs/system.ts";
import { defineResource } from "../../src/ecs/world.ts";
import { Hud } from "../../src/view/hud/hud.ts";
import { noticeBoard, noticeOf } from "../../src/view/hud/notice.ts";
import { defineRenderSystem, seenRider, type ViewWorld } from "../../src/view/world.ts";

const panel = defineResource((world: ViewWorld) => {
  const hud = new Hud();
  world.overlay.append(hud.root);
  return hud;
});

/** Keeps the rider told of speed, statuses, warnings and collisions. */
export const hud = defineRenderSystem(
  "hud",
  (world) => {
    const board = noticeBoard(world);
    const notice = world.feed.events.map((event) => noticeOf(event, world.scene.riderName)).findLast(Boolean);
    if (notice) Object.assign(board, { notice, until: world.now + notice.seconds });
    else if (world.now >= board.until) board.notice = undefined;
    const rider = seenRider(world);
    const shown = panel(world);
    shown.showSpeed(rider === undefined ? undefined : world.components.Motion.speed[rider]);
    shown.showStatuses(world.feed.statuses);
    shown.showNotice(board.notice);
  },
  {
    period: ({ viewer }) => (viewer.sideYaw === undefined ? 1 : IDLE),
    finish: (world) => panel(world).root.remove(),
  },
);

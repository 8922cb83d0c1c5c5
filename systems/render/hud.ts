import { IDLE } from "../../src/base/ecs/system.ts";
import { defineResource } from "../../src/base/ecs/world.ts";
import { isFromOpenStreetMap, OSM_CREDIT } from "../../src/model/network/credit.ts";
import { element } from "../../src/view/dom.ts";
import { Hud } from "../../src/view/hud/hud.ts";
import { noticeAt, noticeBoard, noticeOf } from "../../src/view/hud/notice.ts";
import { defineRenderSystem, seenRider, type ViewWorld } from "../../src/view/world.ts";

const panel = defineResource((world: ViewWorld) => {
  const hud = new Hud();
  if (isFromOpenStreetMap(world.scene.network)) hud.root.append(element("p", { className: "credit" }, OSM_CREDIT.text));
  world.overlay.append(hud.root);
  return hud;
});

function postNotice(world: ViewWorld): void {
  const { feed, now } = world;
  const board = noticeBoard(world);
  const notice = feed.events.map((event) => noticeOf(event, world)).findLast(Boolean);
  if (feed.marks) board.notice = noticeAt(feed.playback.time, feed.marks, world);
  else if (notice) Object.assign(board, { notice, until: now + notice.seconds });
  else if (now >= board.until) board.notice = undefined;
}

/** Keeps the rider told of speed, statuses, warnings and collisions. */
export const hud = defineRenderSystem(
  "hud",
  (world) => {
    postNotice(world);
    const rider = seenRider(world);
    const shown = panel(world);
    shown.showSpeed(rider === undefined ? undefined : world.components.Motion.speed[rider]);
    shown.showStatuses(world.feed.statuses, world.viewer.words);
    shown.showNotice(noticeBoard(world).notice);
  },
  {
    period: ({ viewer }) => (viewer.sideYaw === undefined ? 1 : IDLE),
    finish: (world) => panel(world).root.remove(),
  },
);

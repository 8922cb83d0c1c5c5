import { defineResource } from "../../src/base/ecs/world.ts";
import { cameraRig } from "../../src/view/camera/camera.ts";
import { HeadsetPlate } from "../../src/view/hud/headset-plate.ts";
import { noticeBoard, speedText } from "../../src/view/hud/notice.ts";
import { defineRenderSystem, seenRider, type ViewWorld } from "../../src/view/world.ts";

const plateOf = defineResource((world: ViewWorld) => {
  const plate = new HeadsetPlate();
  cameraRig(world).mount.add(plate.mesh);
  return plate;
});

/** In a headset, keeps the most urgent line of the HUD before the rider: a notice, an alarm, or else the speed. */
export const headsetHud = defineRenderSystem(
  "headset-hud",
  (world) => {
    const plate = plateOf(world);
    plate.mesh.visible = world.stage.renderer.xr.isPresenting;
    if (!plate.mesh.visible) return;
    const rider = seenRider(world);
    const speed = `${speedText(rider === undefined ? 0 : world.components.Motion.speed[rider])} km/h`;
    const alarm = Object.values(world.feed.statuses).find(({ level }) => level === "alarm");
    const urgent = (noticeBoard(world).notice ?? alarm)?.text;
    plate.show(urgent ?? (world.feed.paused ? world.viewer.words.paused : speed), urgent !== undefined);
  },
  { finish: (world) => plateOf(world).dispose() },
);

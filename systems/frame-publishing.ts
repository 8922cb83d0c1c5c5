import { IDLE } from "../src/base/ecs/system.ts";
import { captureFrame, frameOutbox } from "../src/links/frames/capture.ts";
import { encodeFrame } from "../src/model/frames/codec.ts";
import { defineSystem, type World } from "../src/sim/world/world.ts";

/** A view blends between frames, so 50 a second do; on a real bicycle each 10 ms of delay is felt. */
function framePeriod({ settings, scenario }: World): number {
  if (!settings.viewed) return IDLE;
  return scenario.rider.input === "realBicycle" ? 1 : 2;
}

/** Leaves what a view can see of this tick for the host to send. */
export const framePublishing = defineSystem(
  "frame-publishing",
  (world) => {
    frameOutbox(world).frame = encodeFrame(captureFrame(world));
  },
  { period: framePeriod, entities: (world) => captureFrame(world).users.length },
);

import { defineResource } from "../../src/base/ecs/world.ts";
import { decodeFrame } from "../../src/model/frames/codec.ts";
import type { Frame } from "../../src/model/frames/frame.ts";
import { matchEntities } from "../../src/view/blending.ts";
import { countSeen, defineRenderSystem, type ViewWorld } from "../../src/view/world.ts";

const matched = defineResource((_: ViewWorld): { earlier?: Frame; later?: Frame } => ({}));

/** Moves the playback clock over the frames that have arrived, and keeps one entity for each road user in them. */
export const frameReceive = defineRenderSystem(
  "frame-receive",
  (world, dt) => {
    const { feed } = world;
    for (const { bytes, arrivedAt } of feed.drain()) {
      const frame = decodeFrame(bytes);
      if (frame) feed.playback.add(frame, arrivedAt);
    }
    feed.playback.advance(world.now, dt, feed.paused);
    const pair = feed.playback.pair();
    const last = matched(world);
    if (!pair || (pair.earlier === last.earlier && pair.later === last.later)) return;
    matchEntities(world, pair);
    Object.assign(last, pair);
  },
  { entities: countSeen },
);

import { defineResource } from "../../src/base/ecs/world.ts";
import { HEAD_FIELDS, type Head } from "../../src/model/frames/head.ts";
import { subjectOf } from "../../src/view/camera/camera.ts";
import { headOf } from "../../src/view/camera/head.ts";
import { defineRenderSystem, seenRider, type ViewWorld } from "../../src/view/world.ts";

/** Metres or radians. */
const NOTICEABLE = 1e-3;
/** Real seconds after which a head that keeps still is told again, for a ride that has started over. */
const REMINDER = 0.25;

const told = defineResource((_: ViewWorld): { head?: Head; at: number } => ({ at: 0 }));

/** Keeps the host informed of where the head or the camera is, so that it can be recorded. */
export const headReport = defineRenderSystem("head-report", (world) => {
  const { feed, now } = world;
  if (feed.marks || seenRider(world) === undefined) return;
  const [head, last] = [headOf(world, subjectOf(world)), told(world)];
  const isAsTold = HEAD_FIELDS.every((field) => last.head && Math.abs(head[field] - last.head[field]) < NOTICEABLE);
  if (isAsTold && now - last.at < REMINDER) return;
  Object.assign(last, { head, at: now });
  feed.send({ type: "head", head });
});

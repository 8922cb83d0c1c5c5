import { compassFromHeading } from "../src/base/geometry/angles.ts";
import { EVI_STATUS, eviPeriod, eviPort } from "../src/links/evi/link.ts";
import { riderOf } from "../src/sim/world/road-users.ts";
import { defineSystem, emit } from "../src/sim/world/world.ts";

/** Keeps the EVI told where the rider is, and the rider and the recording told how the link is doing. */
export const egoSync = defineSystem(
  "ego-sync",
  (world) => {
    const { Pose, Motion } = world.components;
    const client = eviPort(world).link?.client;
    const rider = riderOf(world);
    if (!client || rider === undefined) return;
    const lagBefore = client.lag.wholeSeconds;
    client.advance(() => ({
      position: {
        x: Pose.x[rider],
        y: Pose.y[rider],
        height: Pose.z[rider],
        angle: compassFromHeading(Pose.heading[rider]),
      },
      speed: Motion.speed[rider],
    }));
    const lag = client.lag.wholeSeconds;
    if (lag > lagBefore) emit(world, { type: "traffic-lag", subject: EVI_STATUS, value: lag });
    const { status } = client;
    if (status.text !== world.statuses.get(EVI_STATUS)?.text) world.statuses.set(EVI_STATUS, status);
  },
  { period: eviPeriod },
);

import { Vector3 } from "three";
import { renderLoop } from "../../../systems/render/schedule.ts";
import type { SystemTiming } from "../../model/frames/messages.ts";
import type { Quality } from "../../view/stage.ts";
import { seenRider, type ViewWorld } from "../../view/world.ts";
import type { Display } from "./display.ts";

interface Pose {
  x: number;
  y: number;
  z: number;
  heading: number;
}

/** `window.kerbside`: what tests, screenshots and `profile --render` read. Poses are in world coordinates. */
export interface Probe {
  readonly rider: (Pose & { speed: number }) | undefined;
  readonly camera: Pose | undefined;
  /** Seconds of simulation time on screen. */
  readonly time: number | undefined;
  readonly roadUsers: number;
  readonly quality: Quality;
  readonly frames: number;
  /** Of the last frame, over all its passes. */
  readonly drawCalls: number;
  readonly triangles: number;
  /** What the GPU holds. */
  readonly resources: { geometries: number; textures: number; programs: number };
  /** Of the render loop. `profile --render` wraps their `run` to trace or sample them. */
  readonly systems: typeof renderLoop;
  profile(on: boolean): void;
  /** The render loop's systems since `profile(true)`. */
  timings(): SystemTiming[];
}

function riderPose(world: ViewWorld): Probe["rider"] {
  const { Pose, Motion } = world.components;
  const rider = seenRider(world);
  if (rider === undefined) return undefined;
  return {
    x: Pose.x[rider],
    y: Pose.y[rider],
    z: Pose.z[rider],
    heading: Pose.heading[rider],
    speed: Motion.speed[rider],
  };
}

function cameraPose({ stage: { camera, origin } }: ViewWorld): Pose {
  const { x, y, z } = new Vector3().setFromMatrixPosition(camera.matrixWorld);
  const forward = new Vector3(0, 0, -1).transformDirection(camera.matrixWorld);
  return { x: x + origin.x, y: y + origin.y, z, heading: Math.atan2(forward.y, forward.x) };
}

export function createProbe(display: Display): Probe {
  return {
    get rider() {
      return display.world && riderPose(display.world);
    },
    get camera() {
      return display.world && cameraPose(display.world);
    },
    get time() {
      return display.world?.feed.playback.time;
    },
    get roadUsers() {
      return display.world?.entitiesBySerial.size ?? 0;
    },
    get quality() {
      return display.quality;
    },
    get frames() {
      return display.framesDrawn;
    },
    get drawCalls() {
      return display.counts().drawCalls;
    },
    get triangles() {
      return display.counts().triangles;
    },
    get resources() {
      const info = display.renderer?.info;
      const { geometries = 0, textures = 0 } = info?.memory ?? {};
      return { geometries, textures, programs: info?.programs?.length ?? 0 };
    },
    systems: renderLoop,
    profile: (on) => display.profile(on),
    timings: () => display.timings(),
  };
}

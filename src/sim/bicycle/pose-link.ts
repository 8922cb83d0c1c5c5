import { removeComponent } from "bitecs";
import type { Entity } from "../../base/ecs/world.ts";
import { wrapAngle } from "../../base/geometry/angles.ts";
import { clamp, lerp } from "../../base/geometry/scalar.ts";
import { TICK_SECONDS } from "../../base/time.ts";
import type { Status } from "../../model/events.ts";
import { rearToFront } from "../../model/vehicles/bicycle-parameters.ts";
import type { World } from "../world/world.ts";
import { bicycleModels } from "./bicycle-model.ts";
import { leanIntoTurn } from "./bicycle-motion.ts";
import { DatagramQueue } from "./datagram-queue.ts";
import { decodePose, type PoseDatagram } from "./datagrams.ts";
import { followGround } from "./ground.ts";
import { type BicycleMemory, emptyBicycleMemory, type RealBicycle } from "./real-bicycle.ts";

export const ANCHORS = ["original", "start"] as const;
export type Anchor = (typeof ANCHORS)[number];

interface Place {
  x: number;
  y: number;
  heading: number;
}

/** A glide lasts a little longer than the gap between datagrams, so that one that is late causes no halt. */
const GLIDE_GAPS = 1.25;
const LONGEST_GAP = 0.2;
/** Metres. A longer way is no riding but a model that started again. */
const LEAP = 10;

/** Moves and turns the model's world so that `anchor` stands on `start`, with `reach` from rear wheel to front. */
function anchoredPlace(pose: PoseDatagram, anchor: PoseDatagram, start: Place, reach: number): Place {
  const turn = start.heading - anchor.heading;
  const east = pose.east - anchor.east + reach * (Math.cos(pose.heading) - Math.cos(anchor.heading));
  const north = pose.north - anchor.north + reach * (Math.sin(pose.heading) - Math.sin(anchor.heading));
  return {
    x: start.x + east * Math.cos(turn) - north * Math.sin(turn),
    y: start.y + east * Math.sin(turn) + north * Math.cos(turn),
    heading: pose.heading + turn,
  };
}

/** Follows the poses of the VCE's bicycle model. It glides to the newest, so it never overshoots or runs back. */
export class PoseLink implements RealBicycle {
  readonly poses = new DatagramQueue(decodePose);
  private latest: PoseDatagram | undefined;
  private anchor: PoseDatagram | "next" | undefined;
  private meanGap = 0.025;
  private glideLeft = 0;

  constructor(
    anchor: Anchor,
    private readonly memory: BicycleMemory = emptyBicycleMemory(),
  ) {
    this.anchor = anchor === "start" || memory.wantsAnchor ? "next" : undefined;
  }

  get dropped(): number {
    return this.poses.dropped;
  }

  get readings(): RealBicycle["readings"] {
    return { pose: this.poses.taken };
  }

  takeOver(world: World, rider: Entity): void {
    removeComponent(world, rider, world.components.Controls);
  }

  reanchor(): void {
    this.anchor = "next";
    this.memory.wantsAnchor = true;
    this.latest = undefined;
  }

  ride(world: World, rider: Entity, dt: number): Status {
    const { Bicycle, Controls, Motion } = world.components;
    const gap = this.poses.quietFor(world.time);
    const arrived = this.poses.take(world.time);
    if (arrived.length > 0) {
      if (this.anchor === "next") this.anchor = arrived[0];
      this.memory.wantsAnchor = false;
      if (gap <= LONGEST_GAP) this.meanGap = lerp(this.meanGap, gap, 0.2);
      this.glideLeft = this.latest ? this.meanGap * GLIDE_GAPS : 0;
      this.latest = arrived[arrived.length - 1];
    }
    if (this.latest) this.glide(world, rider, this.latest, dt);
    const silent = this.poses.isSilent(world.time);
    const speed = silent ? 0 : (this.latest?.speed ?? 0);
    Motion.acceleration[rider] = lerp(Motion.acceleration[rider], (speed - Motion.speed[rider]) / dt, 0.05);
    Motion.speed[rider] = speed;
    // Nothing measures the pedals. They are drawn turning unless the bicycle slows down.
    Controls.power[rider] = speed > 0 && Motion.acceleration[rider] > -0.3 ? 0.5 : 0;
    leanIntoTurn(world, rider, bicycleModels(world)[Bicycle.model[rider]], dt);
    followGround(world, rider, dt);
    if (!this.poses.wasHeard) return { level: "waiting", text: "waiting for the bicycle model" };
    return silent
      ? { level: "alarm", text: "the bicycle model has fallen silent" }
      : { level: "ok", text: "connected" };
  }

  private glide(world: World, rider: Entity, pose: PoseDatagram, dt: number): void {
    const { Pose, Steering } = world.components;
    const { start, bicycle } = world.scenario.rider;
    // Like the original client, the original mapping reports the model's rear wheel as the rider's position.
    const goal =
      typeof this.anchor === "object"
        ? anchoredPlace(pose, this.anchor, start, rearToFront(bicycle))
        : { x: start.x + pose.east, y: start.y + pose.north, heading: pose.heading };
    const leaps = Math.hypot(goal.x - Pose.x[rider], goal.y - Pose.y[rider]) > LEAP;
    const share = leaps ? 1 : clamp(dt / Math.max(this.glideLeft, TICK_SECONDS), 0, 1);
    this.glideLeft -= dt;
    Pose.x[rider] = lerp(Pose.x[rider], goal.x, share);
    Pose.y[rider] = lerp(Pose.y[rider], goal.y, share);
    Pose.heading[rider] = wrapAngle(Pose.heading[rider] + wrapAngle(goal.heading - Pose.heading[rider]) * share);
    Steering.steer[rider] = lerp(Steering.steer[rider], pose.steer, share);
  }
}

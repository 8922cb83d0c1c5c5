import { Steer } from "../../../../components/traffic.ts";
import type { Entity } from "../../../base/ecs/world.ts";
import { boxDistance } from "../../../base/geometry/box.ts";
import type { StagedConflict } from "../../../model/scenario/script.ts";
import { roadUserBox } from "../../contact/outlines.ts";
import { direct, ordersOf } from "../../traffic/orders/orders.ts";
import type { World } from "../../world/world.ts";
import { lineBesideRider } from "./aim.ts";
import { riderForecast, STANDING } from "./forecast.ts";
import { PassingLine } from "./passing-line.ts";
import type { Scene } from "./scene.ts";
import { GETTING_AHEAD } from "./stage.ts";

/** Metres from the rider within which an actor does not steer back into its lane. */
const BESIDE = 5;

/** The line across the road on which an actor passes the rider, or turns across them. */
export class Lines {
  readonly passing: PassingLine;
  /** Metres to the left for one that has to overtake before it turns, and otherwise 0. */
  line = 0;
  isPulledOut = false;
  private isToRelease = false;
  private keepsClearOf: Entity | undefined;

  constructor(
    private readonly world: World,
    private readonly conflict: StagedConflict,
  ) {
    this.passing = new PassingLine(conflict.value);
  }

  pullOutIfDue(scene: Scene, isDue: boolean, dt: number): void {
    if (isDue) this.passing.steer(this.world, scene, dt);
    else this.passing.giveUp(this.world, scene);
  }

  /** With no bike lane, one that turns across the rider has to overtake them, and keeps that line through the turn. */
  keepBesideRider(scene: Scene, queued: number): void {
    const { actor, rider } = scene;
    this.line = lineBesideRider(this.world, scene);
    const isDue = riderForecast(this.world).likelySecondsTo(rider.place) < GETTING_AHEAD;
    this.isPulledOut ||= this.line !== 0 && isDue && actor.speed > STANDING && queued === 0;
    if (this.isPulledOut) direct(this.world, actor.entity, { lateral: this.line });
  }

  /** One whose conflict was missed may be anywhere, so it first gets clear of `rider`. */
  release(rider?: Entity): void {
    this.isToRelease = true;
    this.keepsClearOf = rider;
    this.releaseIfDue();
  }

  /** Not during a swerve, which counts from this line. */
  releaseIfDue(): void {
    const { world, keepsClearOf: rider } = this;
    const actor = this.isToRelease ? world.roadUsersByName.get(this.conflict.actor) : undefined;
    if (actor === undefined || ordersOf(world, actor).swerve !== 0) return;
    if (rider !== undefined && boxDistance(roadUserBox(world, actor), roadUserBox(world, rider)) < BESIDE) return;
    direct(world, actor, { lateral: Number.NaN, steer: Steer.eased });
    this.isToRelease = false;
  }
}

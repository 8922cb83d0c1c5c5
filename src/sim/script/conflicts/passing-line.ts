import { hasComponent } from "bitecs";
import { Steer } from "../../../../components/traffic.ts";
import { boxDistance } from "../../../base/geometry/box.ts";
import { clamp } from "../../../base/geometry/scalar.ts";
import { runSameWay } from "../../../model/scenario/staging-reach.ts";
import { roadUserBox } from "../../contact/outlines.ts";
import { direct, ordersOf } from "../../traffic/orders/orders.ts";
import type { World } from "../../world/world.ts";
import { boxAt, lateralToPass } from "../route/meeting.ts";
import { aheadOfActor, type Scene } from "./scene.ts";

/** Metres from the rider within which it aims by where they are, not by where they will be. */
const CLOSE = 45;
/** Sideways: m/s² while it pulls out and while it keeps its distance, and m/s at the most. */
const SIDEWAYS = { pullingOut: 1.3, keeping: 3.5, fastest: 1.6 };
/** Per second, by which what is left of the way to its line shrinks. */
const GAIN = 5;
/** Seconds before it is beside the rider from which its tail keeps in line. */
const STRAIGHTENING = 0.8;
/** Metres by which it follows a rider who moves away while it is beside them: a wobble, but no escape. */
const FOLLOWING = 0.35;

/** Steers an actor past the rider by a clearance, however they wobble, and measures what came of it. */
export class PassingLine {
  /** The least distance between the two so far, in metres. */
  least = Number.POSITIVE_INFINITY;
  private rate = 0;
  private wanted: { lateral: number; isClose: boolean } | undefined;
  private furthest = Number.NEGATIVE_INFINITY;
  private side = 0;

  constructor(private readonly clearance: number) {}

  get hasBegun(): boolean {
    return this.wanted !== undefined;
  }

  /** For one that stays in its lane for now. */
  giveUp(world: World, { actor }: Scene): void {
    if (this.wanted) direct(world, actor.entity, { lateral: Number.NaN, steer: Steer.eased });
    this.wanted = undefined;
    this.rate = 0;
  }

  steer(world: World, scene: Scene, dt: number): void {
    const { rider, actor } = scene;
    const ahead = aheadOfActor(world, scene);
    const isClose = Math.abs(ahead.along) < CLOSE && ahead.distance < CLOSE;
    const closing = actor.speed - (runSameWay(scene) ? rider.speed : -rider.speed);
    const isBeside = isClose && ahead.along - rider.length < STRAIGHTENING * closing;
    if (!isBeside || this.side === 0) this.side = sideOf(world, scene);
    const box = isClose ? roadUserBox(world, rider.entity) : boxAt(rider, rider.place, rider.progress.lateral);
    let lateral = lateralToPass(
      actor,
      box,
      isClose ? actor.along + ahead.along : actor.place,
      this.side,
      this.clearance,
    );
    if (isBeside) {
      this.furthest = Math.max(this.furthest, this.side * lateral);
      lateral = this.side * Math.max(this.side * lateral, this.furthest - FOLLOWING);
      this.least = Math.min(this.least, boxDistance(box, roadUserBox(world, actor.entity)));
    }
    if (hasComponent(world, actor.entity, world.components.Swerve)) return;
    const moves = this.wanted?.isClose === isClose ? clamp((lateral - this.wanted.lateral) / dt, -1.5, 1.5) : 0;
    this.wanted = { lateral, isClose };
    // A swerve comes on top of the line.
    const present = actor.lateral - ordersOf(world, actor.entity).swerve;
    const error = lateral - present;
    const closes = Math.min(GAIN * Math.abs(error), Math.sqrt(1.6 * SIDEWAYS.pullingOut * Math.abs(error)));
    const most = Math.min(SIDEWAYS.fastest, 0.3 * actor.speed);
    const change = (Math.abs(error) < 0.3 ? SIDEWAYS.keeping : SIDEWAYS.pullingOut) * dt;
    this.rate = clamp(clamp(moves + Math.sign(error) * closes, -most, most), this.rate - change, this.rate + change);
    direct(world, actor.entity, {
      lateral: present + this.rate * dt,
      steer: isBeside ? Steer.parallel : Steer.exact,
    });
  }
}

/** 1 if it passes with the rider on its right. */
function sideOf(world: World, scene: Scene): number {
  const { rider, actor } = scene;
  const { x, y } = rider.path.at(rider.place);
  const awayFromKerb = world.scenario.network.leftHand ? -1 : 1;
  const riderSide = actor.path.project(x, y, actor.place - rider.length, actor.place + rider.length).lateral;
  const isInItsLane = runSameWay(scene) && Math.abs(riderSide) < actor.width;
  return isInItsLane ? awayFromKerb : -Math.sign(riderSide) || awayFromKerb;
}

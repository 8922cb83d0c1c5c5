import type { Entity } from "../../../base/ecs/world.ts";
import { wrapAngle } from "../../../base/geometry/angles.ts";
import type { StagedConflict } from "../../../model/scenario/script.ts";
import { roadUserBox } from "../../contact/outlines.ts";
import type { World } from "../../world/world.ts";
import type { ActorRoute } from "../route/actor-route.ts";
import {
  boxAt,
  decidingPairing,
  lateralToPass,
  type Mover,
  type Overlap,
  overlapsOf,
  type Pairing,
} from "../route/meeting.ts";
import type { Progress } from "../route/progress.ts";

/** The two who are to meet, as they are now. */
export interface Scene {
  rider: Mover & { entity: Entity; speed: number; progress: Progress };
  actor: ActorRoute & { entity: Entity; speed: number; along: number; lateral: number };
}

/** Where and how they are to meet: the actor is to be at `actor`, `lead` seconds before the rider is at `rider`. */
export interface Aim extends Pairing {
  lead: number;
  /** The actor's, in m/s, and the metres before `actor` for which it holds that speed. */
  speed: number;
  steady: number;
}

/** m/s by which an overtaking actor is at least faster than the rider. */
const OVERTAKING_MARGIN = 2;
/** Metres by which either's line may move before the overlaps are worked out again. */
const LINE_TOLERANCE = 0.1;
/** Metres before the first overlap from which the actor drives at its meeting speed. */
const RUN_IN = 4;
/** m/s. A rider who is slower counts as this fast when the deciding corner is chosen. */
const SLOWEST_RIDER = 1;
/** Metres: how far before a crossing of paths the two may share a lane, and the room that the actor then leaves. */
const SHARED_STRETCH = 25;
const ROOM_IN_A_SHARED_LANE = 0.7;

export function runSameWay({ rider, actor }: Scene): boolean {
  return Math.abs(wrapAngle(rider.path.at(rider.place).heading - actor.path.at(actor.place).heading)) < Math.PI / 2;
}

/** The fronts draw level at the place. */
export function passingAim(conflict: StagedConflict, scene: Scene): Aim {
  const { rider, actor } = scene;
  const least = runSameWay(scene) ? rider.speed + OVERTAKING_MARGIN : 0;
  const speed = Math.max(conflict.speed ?? actor.speedLimit, least);
  return { rider: rider.place, actor: actor.place, lead: 0, speed, steady: speed };
}

/** Metres to the left of its lane at which the actor passes by the clearance, and the side, 1 for left, on which it does. */
export function passingLine(
  world: World,
  conflict: StagedConflict,
  scene: Scene,
  isClose: boolean,
): { lateral: number; side: number } {
  const { rider, actor } = scene;
  const { x, y } = rider.path.at(rider.place);
  const awayFromKerb = world.scenario.network.leftHand ? -1 : 1;
  const riderSide = actor.path.project(x, y, actor.place - rider.length, actor.place + rider.length).lateral;
  const isInItsLane = runSameWay(scene) && Math.abs(riderSide) < actor.width;
  const side = isInItsLane ? awayFromKerb : -Math.sign(riderSide) || awayFromKerb;
  const box = isClose ? roadUserBox(world, rider.entity) : boxAt(rider, rider.place, rider.progress.lateral);
  return { lateral: lateralToPass(actor, box, isClose ? actor.along : actor.place, side, conflict.value), side };
}

/** Metres to the left at which an actor that comes along the rider's own lane keeps clear of them. 0 for any other. */
export function lineBesideRider(world: World, { rider, actor }: Scene): number {
  const before = rider.path.at(rider.place - SHARED_STRETCH, rider.progress.lateral);
  const beside = actor.path.project(before.x, before.y, actor.place - 2 * SHARED_STRETCH, actor.place);
  const room = (rider.width + actor.width) / 2 + ROOM_IN_A_SHARED_LANE;
  if (beside.distance > room || Math.cos(before.heading - actor.path.at(beside.along).heading) < 0.9) return 0;
  return beside.lateral + (world.scenario.network.leftHand ? -room : room);
}

/** Aims an actor across the rider's path, on the lines that the two are keeping. */
export class CrossingAim {
  private known?: { path: ActorRoute["path"]; lines: number[]; overlaps: Overlap[] };

  /** `line` is the one that the actor is to take, if not 0. Undefined if their paths do not cross. */
  aim(conflict: StagedConflict, { rider, actor }: Scene, line: number, isNear: boolean): Aim | undefined {
    const lines = isNear ? [rider.progress.lateral, line || actor.lateral] : [0, line];
    const hasMoved = this.known?.lines.some((line, who) => Math.abs(line - lines[who]) > LINE_TOLERANCE);
    if (this.known?.path !== actor.path || hasMoved) {
      this.known = { path: actor.path, lines, overlaps: overlapsOf(rider, lines[0], actor, lines[1]) };
    }
    const { overlaps } = this.known;
    if (overlaps.length === 0) return undefined;
    const speed = conflict.speed ?? actor.speedLimit;
    const pairing = decidingPairing(overlaps, conflict.value, Math.max(rider.speed, SLOWEST_RIDER), speed);
    const steady = pairing.actor - Math.min(...overlaps.map(({ first }) => first)) + RUN_IN;
    return { ...pairing, lead: conflict.value, speed, steady };
  }
}

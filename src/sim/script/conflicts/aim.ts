import type { Path } from "../../../base/geometry/path.ts";
import type { StagedConflict } from "../../../model/scenario/script.ts";
import { runSameWay } from "../../../model/scenario/staging-reach.ts";
import type { World } from "../../world/world.ts";
import { decidingPairing, type Overlap, overlapsOf, type Pairing } from "../route/meeting.ts";
import type { Scene } from "./scene.ts";

/** Where and how they are to meet: the actor is to be at `actor`, `lead` seconds before the rider is at `rider`. */
export interface Aim extends Pairing {
  lead: number;
  /** The actor's, in m/s, and the metres before `actor` for which it holds that speed. */
  speed: number;
  steady: number;
}

/** m/s by which an overtaking actor is at least faster than the rider, by whether its speed is asked for. */
const OVERTAKING_MARGIN = { unasked: 2, asked: 0.5 };
/** Seconds before they are level from which one that passes holds its speed. */
const STEADY_PASS = 1.5;
/** Metres by which either's line may move before the overlaps are worked out again. */
const LINE_TOLERANCE = 0.1;
/** Metres before the first overlap from which the actor drives at its meeting speed. */
const RUN_IN = 4;
/** m/s. A rider who is slower counts as this fast when the deciding corner is chosen. */
const SLOWEST_RIDER = 1;
/** Metres: how far before a crossing of paths the two may share a lane, and the room that the actor then leaves. */
const SHARED_STRETCH = 25;
const ROOM_IN_A_SHARED_LANE = 0.7;

/** The fronts draw level at the place. */
export function passingAim(conflict: StagedConflict, scene: Scene): Aim {
  const { rider, actor } = scene;
  const margin = conflict.speed === undefined ? OVERTAKING_MARGIN.unasked : OVERTAKING_MARGIN.asked;
  const least = runSameWay(scene) ? rider.speed + margin : 0;
  const speed = Math.max(conflict.speed ?? actor.usualAtPlace, least);
  return { rider: rider.place, actor: actor.place, lead: 0, speed, steady: STEADY_PASS * speed };
}

/** The actor's front is at the place while the rider is so many seconds from it. */
export function arrivalAim(conflict: StagedConflict, { rider, actor }: Scene): Aim {
  const speed = conflict.speed ?? actor.usualAtPlace;
  return { rider: rider.place, actor: actor.place, lead: conflict.value, speed, steady: speed / 2 };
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
  private known?: { path: Path; lines: number[]; overlaps: Overlap[] };

  /** `line` is the one that the actor is to take, if not 0. Undefined if their paths do not cross. */
  aim(conflict: StagedConflict, { rider, actor }: Scene, line: number, isNear: boolean): Aim | undefined {
    const lines = isNear ? [rider.progress.lateral, line || actor.lateral] : [0, line];
    const hasMoved = this.known?.lines.some((line, who) => Math.abs(line - lines[who]) > LINE_TOLERANCE);
    if (this.known?.path !== actor.path || hasMoved) {
      this.known = { path: actor.path, lines, overlaps: overlapsOf(rider, lines[0], actor, lines[1]) };
    }
    const { overlaps } = this.known;
    if (overlaps.length === 0) return undefined;
    const speed = conflict.speed ?? actor.usualAtPlace;
    const pairing = decidingPairing(overlaps, conflict.value, Math.max(rider.speed, SLOWEST_RIDER), speed);
    const runIn = pairing.actor - Math.min(...overlaps.map(({ first }) => first)) + RUN_IN;
    // What the rider sees from the commit on must not depend on how fast they came.
    const steady = Math.max(runIn, (conflict.speed ?? 0) * conflict.commit);
    return { ...pairing, lead: conflict.value, speed, steady };
  }
}

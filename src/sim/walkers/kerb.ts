import { hasComponent } from "bitecs";
import type { Entity } from "../../base/ecs/world.ts";
import { type Box, boxesOverlap, segmentBox } from "../../base/geometry/box.ts";
import { pointAlong } from "../../base/geometry/polyline.ts";
import { norm } from "../../base/geometry/scalar.ts";
import { laneFinder } from "../../model/network/lane-finder.ts";
import { NONE } from "../../model/network/network.ts";
import type { Leg } from "../../model/walks/legs.ts";
import { trafficOf } from "../traffic/state/traffic.ts";
import { claimZebra, zebraIsBlocked, zebraIsClear, zebraNeededIn } from "../traffic/zebras.ts";
import type { World } from "../world/world.ts";
import { movingNear, type Obstacle } from "./surroundings.ts";

// When a walker steps off the kerb. All times are seconds.

/** Without priority, a walker looks for a gap for this long and then makes the traffic stop. */
export const PATIENCE = 30;
/** A signal that stays red this long is taken for broken. */
export const RED_PATIENCE = 300;
/** While vehicles stand on a claimed crossing, all who wait drop their claims together now and then, so that they can leave. */
const CLAIM_TURN = 8;
/** The gap wanted where nothing is marked shrinks with waiting to one in which a driver can just stop. */
const UNMARKED_GAP = { most: 6, least: 2.5 };
const CLAIMED_METRES = { behind: 1, ahead: 7 };
const LOOKOUT_METRES = 90;
/** By which a walker is to be across before the road is needed. Those who clear it would have to wait too. */
const RESERVED_MARGIN = 10;

type Right = "priority" | "gap" | "none";

export function rightAt(world: World, { link }: Pick<Leg, "link">): Right {
  if (!link) return "gap";
  const { letters, offsets } = world.signals;
  const letter = link.light === NONE ? "O" : String.fromCharCode(letters[offsets[link.light] + link.signal]);
  if (letter === "G" || letter === "g") return "priority";
  if (letter === "O") return link.state === "M" || link.state === "O" ? "priority" : "gap";
  return letter === "o" || letter === "s" ? "gap" : "none";
}

/** Claims the part of a crossing around someone who is `along` metres across it. */
export function claimAhead(world: World, { lane, position, positionRate }: Leg, along: number): void {
  const positionAt = (metres: number): number => position + positionRate * metres;
  claimZebra(
    world,
    lane,
    positionAt(along - CLAIMED_METRES.behind),
    positionAt(Math.max(0, along) + CLAIMED_METRES.ahead),
  );
}

export function isTurnToClaim(world: World, waited: number): boolean {
  return waited < CLAIM_TURN || Math.floor(world.time / CLAIM_TURN) % 3 < 2;
}

function mayUseCrossing(world: World, leg: Leg, waited: number, pace: number): boolean {
  const right = rightAt(world, leg);
  if (right === "none" && waited < RED_PATIENCE) return false;
  if (right === "none" || (right === "gap" && waited < PATIENCE)) {
    return zebraIsClear(world, leg.lane, (leg.to - leg.from) / pace);
  }
  // While a vehicle stands on it, a claim gains nothing, and may hold the one for whom that vehicle waits.
  if (zebraIsBlocked(world, leg.lane)) return false;
  if (isTurnToClaim(world, waited)) claimAhead(world, leg, 0);
  return zebraIsClear(world, leg.lane);
}

/** What a vehicle covers if it goes straight on, made wider for the bend that it may take instead. */
function sweep(
  { box: { x, y, cos, sin, halfLength, halfWidth }, velocityX, velocityY }: Obstacle,
  seconds: number,
): Box {
  const aheadX = (velocityX * seconds) / 2;
  const aheadY = (velocityY * seconds) / 2;
  return {
    x: x + aheadX,
    y: y + aheadY,
    cos,
    sin,
    halfLength: halfLength + norm(aheadX, aheadY),
    halfWidth: halfWidth + 3,
  };
}

function roadIsFree(world: World, { line }: Leg, waited: number): boolean {
  return pathIsFree(world, segmentBox(line[0], line[1], line[line.length - 3], line[line.length - 2]), line[2], waited);
}

/** Whether nothing comes too soon for one who has waited so long to step into the road. */
export function pathIsFree(world: World, path: Box, z: number, waited: number): boolean {
  const gap = Math.max(UNMARKED_GAP.least, UNMARKED_GAP.most * (1 - waited / PATIENCE));
  return movingNear(world, path.x, path.y, z, LOOKOUT_METRES).every((other) => !boxesOverlap(path, sweep(other, gap)));
}

/** Seconds until a staged event needs the road that a leg leads across. */
function neededIn(world: World, { kind, lane, line, from, to }: Leg): number {
  const { reservations } = trafficOf(world);
  if (reservations.all.length === 0) return Number.POSITIVE_INFINITY;
  if (kind === "crossing") return zebraNeededIn(world, lane);
  const { x, y } = pointAlong(line, (from + to) / 2);
  const crossed = laneFinder(world.scenario.network).near(x, y, (to - from) / 2);
  return Math.min(...crossed.map((hit) => reservations.neededIn(hit.lane, hit.position - 5, hit.position + 5)));
}

export function leadsOntoRoad(leg: Leg | undefined): leg is Leg {
  return leg?.kind === "crossing" || leg?.kind === "unmarked";
}

/** Whether a walker who stands before the leg may start on it now. With priority, asking also claims the crossing. */
export function mayStepOut(world: World, walker: Entity, leg: Leg, pace: number): boolean {
  const waited = world.components.Walker.waited[walker];
  if (neededIn(world, leg) < (leg.to - leg.from) / pace + RESERVED_MARGIN) return false;
  if (leg.kind !== "crossing") return roadIsFree(world, leg, waited);
  if (mayUseCrossing(world, leg, waited, pace)) return true;
  // Where the kerb lies on a road, the vehicle on the crossing may be waiting for this very walker. Nobody waits out a long red there.
  if (!hasComponent(world, walker, world.components.OnCarriageway)) return false;
  const patience = rightAt(world, leg) !== "none" ? CLAIM_TURN : leg.refuge ? PATIENCE : RED_PATIENCE;
  return waited > patience && roadIsFree(world, leg, waited);
}

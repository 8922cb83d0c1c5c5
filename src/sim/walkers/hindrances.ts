import type { Entity } from "../../base/ecs/world.ts";
import { FULL_TURN } from "../../base/geometry/angles.ts";
import { type Box, distanceToBox, segmentBox } from "../../base/geometry/box.ts";
import { norm } from "../../base/geometry/scalar.ts";
import { NONE } from "../../model/network/network.ts";
import type { Leg } from "../../model/walks/legs.ts";
import { sweptAheadBy } from "../traffic/wide-turns.ts";
import type { World } from "../world/world.ts";
import type { WalkPlan } from "./journeys.ts";
import { leadsOntoRoad, pathIsFree } from "./kerb.ts";
import type { Place } from "./place-on-leg.ts";
import { type Solid, solidsAtHand, solidsNear } from "./solids.ts";
import { REST, type Situation, type Velocity } from "./steering.ts";
import type { Obstacle } from "./surroundings.ts";
import { brushes, findWayRound, NOTICE, SEARCH_RANGE } from "./way-round.ts";

// What changes a walker's wish: things that stand in their way, and vehicles that are about to sweep over it.

/** Seconds for which a way round is kept, and after which one who is held up all the same heeds no scenery. */
const RETHINK = 0.4;
const SHUT_IN = 10;
/** Metres within which steering keeps clear of the scenery. */
const TOUCHING_RANGE = 2;
/** Metres beyond a body that are kept from a vehicle's sweep: by one who waits, by a driver from one who crosses, and at the least. */
const SWEEP_BERTH = { waiting: 0.45, crossing: 1.5, least: 0.2 };
/** Where a walker looks for a place outside a sweep, the nearest first. */
const REFUGES = [0.5, 1, 1.5, 2, 3, 4].flatMap((metres) =>
  Array.from({ length: 16 }, (_, at) => [Math.cos, Math.sin].map((of) => metres * of((at * FULL_TURN) / 16))),
);

function along(dx: number, dy: number, speed: number): Velocity {
  const scale = speed / (norm(dx, dy) || 1);
  return { velocityX: dx * scale, velocityY: dy * scale };
}

const isStanding = ({ velocityX, velocityY }: Obstacle): boolean => velocityX === 0 && velocityY === 0;

/**
 * Turns the wish of one who `isUnderWay` to lead round whatever stands in the way, and adds the scenery to the obstacles.
 * True if there is nothing to go round.
 */
export function goRound(
  world: World,
  walker: Entity,
  journey: WalkPlan,
  situation: Situation,
  { leg, place, isUnderWay }: { leg: Leg; place: Place; isUnderWay: boolean },
): boolean {
  const { self, wish, obstacles } = situation;
  const isShutIn = world.components.Walker.blocked[walker] > SHUT_IN;
  const pace = norm(wish.velocityX, wish.velocityY);
  const reach = isUnderWay && pace > 0 ? Math.min(NOTICE, leg.to - place.along) / pace : 0;
  const dx = wish.velocityX * reach;
  const dy = wish.velocityY * reach;
  const scenery = isShutIn ? [] : solidsAtHand(world, self, place.z, TOUCHING_RANGE, dx, dy);
  const last = journey.wayRound;
  if (!isUnderWay || last?.leg !== leg || last.until <= world.time) {
    const bars = ({ box }: Solid): boolean => brushes(box, self, dx, dy);
    const standing = obstacles.filter(isStanding);
    const isBarred = reach > 0 && (scenery.some(bars) || standing.some(bars));
    journey.wayRound = undefined;
    if (isBarred) {
      const solids = [...(isShutIn ? [] : solidsNear(world, self.x, self.y, place.z, SEARCH_RANGE)), ...standing];
      journey.wayRound = findWayRound(world.scenario.network, leg, place, self, solids, world.time + RETHINK);
    }
  }
  const { wayRound } = journey;
  for (const { box } of scenery) {
    const isHeeded = distanceToBox(box, self.x, self.y) < TOUCHING_RANGE && !wayRound?.through.includes(box);
    if (isHeeded) obstacles.push({ box, velocityX: 0, velocityY: 0, isFree: false, owner: NONE });
  }
  if (!wayRound) return true;
  const { aim, takesRoad } = wayRound;
  const isAtKerb = takesRoad && situation.outside(self.x, self.y) === 0;
  const waits = isAtKerb && !pathIsFree(world, segmentBox(self.x, self.y, aim.x, aim.y), place.z, 0);
  situation.wish = waits ? REST : along(aim.x - self.x, aim.y - self.y, pace);
  situation.leeway = Math.max(situation.leeway, situation.outside(aim.x, aim.y));
  return false;
}

/** The ground that turning and parking vehicles among the obstacles are about to cover. On the road, only what leaves its lane counts. */
export function sweepsAround(world: World, { obstacles }: Situation, leg: Leg): Box[] {
  const sweeps: Box[] = [];
  for (const { owner, isFree } of obstacles)
    if (!isFree && owner !== NONE) sweptAheadBy(world, owner, sweeps, leadsOntoRoad(leg));
  return sweeps;
}

/**
 * Makes a walker wish to stay out of the sweeps, or to get out. True if they are in one, so that its driver must heed them.
 * One who is crossing the road walks on, and the vehicle waits.
 */
export function standBack(situation: Situation, sweeps: Box[], leg: Leg, pace: number): boolean {
  const { self, wish, obstacles } = situation;
  const roomAt = (dx: number, dy: number): number =>
    sweeps.reduce((least, box) => Math.min(least, distanceToBox(box, self.x + dx, self.y + dy)), Infinity) -
    self.radius;
  const room = roomAt(0, 0);
  if (leadsOntoRoad(leg)) return room < SWEEP_BERTH.crossing;
  if (room >= SWEEP_BERTH.least) {
    if (roomAt(wish.velocityX / 2, wish.velocityY / 2) < Math.min(room, SWEEP_BERTH.waiting)) situation.wish = REST;
    return false;
  }
  const refuge = REFUGES.find(
    ([dx, dy]) => roomAt(dx, dy) > SWEEP_BERTH.waiting && !obstacles.some(({ box }) => brushes(box, self, dx, dy)),
  );
  if (refuge) situation.wish = along(refuge[0], refuge[1], pace);
  situation.leeway = Infinity;
  return true;
}

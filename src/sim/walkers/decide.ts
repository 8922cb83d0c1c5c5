import { addComponent, hasComponent, removeComponent } from "bitecs";
import type { Entity } from "../../base/ecs/world.ts";
import { wrapAngle } from "../../base/geometry/angles.ts";
import { type PointOnLine, pointAlong } from "../../base/geometry/polyline.ts";
import { clamp, norm } from "../../base/geometry/scalar.ts";
import { isOnRoad, type Leg } from "../../model/walks/legs.ts";
import { removeRoadUser } from "../world/road-users.ts";
import { runWarnings } from "../world/run-warnings.ts";
import type { World } from "../world/world.ts";
import { STILL, startCoasting, TURNING_SECONDS } from "./coasting.ts";
import { goRound, standBack, sweepsAround } from "./hindrances.ts";
import { endJourney, finishStage, isInSight, likedLateral, type WalkPlan, waitIsOver } from "./journeys.ts";
import { claimAhead, leadsOntoRoad, mayStepOut } from "./kerb.ts";
import { LEG_SLACK, outsideLeg, type Place, placeOn } from "./place-on-leg.ts";
import { chooseVelocity, type Disc, type Situation, type Velocity } from "./steering.ts";
import { obstaclesNear, walkersNear } from "./surroundings.ts";

// Distances in metres, times in seconds.
const LOOK_AHEAD = 1.5;
/** How near its end a walk counts as done. */
const ARRIVAL_SLACK = 0.15;
/** From this near the kerb a walker asks to cross. Up to the second distance, they queue behind those who wait. */
const ASKING_RANGE = 2;
const QUEUE_RANGE = 7;
/** How much of a leg is left out by one who is held up near its end. */
const LONGEST_SHORTCUT = 2;
const WALKER_RANGE = 3.5;
const OBSTACLE_RANGE = 10;
/** Held up for the first time, a walker starts to squeeze past others; after the second, nobody is in their way. */
const SQUEEZE = { from: 15, to: 25, relief: 4 };
/** People step aside for someone who has been held up this much longer than they. */
const COURTESY = 1;
const GIVE_UP = 300;
/** Once they have lost this much time on a crossing, a walker is heeded only where they are. */
const LONGEST_CLAIM = 8;
/** The share of the wished progress below which a walker is held up. */
const HELD_UP_SHARE = 0.2;
/** In m/s: below it a walker stands. */
const SLOW = 0.15;
/** Radians per second. */
const FASTEST_TURN = 4;

function discOf({ components: { Walker } }: World, walker: Entity): Disc {
  const { x, y, velocityX, velocityY, radius } = Walker;
  return {
    x: x[walker],
    y: y[walker],
    velocityX: velocityX[walker],
    velocityY: velocityY[walker],
    radius: radius[walker],
  };
}

function startOf(world: World, walker: Entity, leg: Leg): PointOnLine {
  return pointAlong(leg.line, leg.from, likedLateral(world, leg, world.components.Walker.side[walker]));
}

/** Metres before a leg's end from which the next one matters. */
function noticeOf(leg: Leg, next: Leg | undefined): number {
  if (leg.kind === "crossing") return 0;
  return leadsOntoRoad(next) ? QUEUE_RANGE : LEG_SLACK;
}

/** Moves on past every leg that is done. `toKerb` is finite if they must wait at a kerb that far off. */
function followLegs(world: World, walker: Entity, journey: WalkPlan): { place: Place; toKerb: number } {
  const { Journey, Walker } = world.components;
  const { legs, pace } = journey.plans[Journey.stage[walker]];
  const x = Walker.x[walker];
  const y = Walker.y[walker];
  for (; ; Journey.leg[walker]++) {
    const leg = legs[Journey.leg[walker]];
    const next: Leg | undefined = legs[Journey.leg[walker] + 1];
    const place = placeOn(leg, x, y);
    const rest = leg.kind === "corner" && leg.to < LEG_SLACK ? 0 : leg.to - place.along;
    // The end of a leg may lie under a standing vehicle.
    const shortcut = Math.min(Walker.blocked[walker] / 2, LONGEST_SHORTCUT);
    if (!next || rest > Math.max(noticeOf(leg, next), shortcut)) return { place, toKerb: Infinity };
    if (!leadsOntoRoad(next)) continue;
    const kerb = next.refuge ?? startOf(world, walker, next);
    const toKerb = norm(kerb.x - x, kerb.y - y);
    if (toKerb > ASKING_RANGE || !mayStepOut(world, walker, next, pace)) return { place, toKerb };
    Walker.waited[walker] = 0;
    journey.steppedOutAt = world.time;
  }
}

function toward(from: Disc | PointOnLine, to: PointOnLine, speed: number): Velocity {
  const scale = speed / (norm(to.x - from.x, to.y - from.y) || 1);
  return { velocityX: (to.x - from.x) * scale, velocityY: (to.y - from.y) * scale };
}

/** With the line, and drifting toward `lateral`. A point to aim at could lie behind someone on the inside of a bend. */
function alongBends({ line }: Leg, place: Place, lateral: number, speed: number): Velocity {
  const here = pointAlong(line, place.along);
  const ahead = pointAlong(line, place.along + LOOK_AHEAD);
  const drift = clamp(lateral - place.lateral, -LOOK_AHEAD, LOOK_AHEAD);
  ahead.x -= Math.sin(here.heading) * drift;
  ahead.y += Math.cos(here.heading) * drift;
  return toward(here, ahead, speed);
}

/** On along the leg, or up to the kerb. */
function wishOf(world: World, walker: Entity, self: Disc, journey: WalkPlan, place: Place, toKerb: number): Velocity {
  const { Journey } = world.components;
  const { along } = place;
  const { kind, legs, pace } = journey.plans[Journey.stage[walker]];
  const leg = legs[Journey.leg[walker]];
  if (kind === "wait") return { velocityX: 0, velocityY: 0 };
  if (toKerb < Infinity && (leg.positionRate === 0 || leg.kind === "corner" || leg.to - along < ASKING_RANGE)) {
    const next = legs[Journey.leg[walker] + 1];
    const kerb = next.refuge ?? startOf(world, walker, next);
    return toward(self, kerb, clamp(1.5 * (norm(kerb.x - self.x, kerb.y - self.y) - 0.1), 0, pace));
  }
  const lateral = likedLateral(world, leg, world.components.Walker.side[walker]);
  if (leg.kind === "pavement" || leg.kind === "verge") return alongBends(leg, place, lateral, pace);
  // At the start of a crossing, looking far ahead would cut the corner and lead over the kerb.
  const ahead = leg.kind === "crossing" && along < 0 ? LEG_SLACK : LOOK_AHEAD;
  return toward(self, pointAlong(leg.line, Math.max(along + ahead, leg.from), lateral), pace);
}

/** Metres by which a point lies outside the current leg, and outside those next to it that are off the road. */
function outsideWay(legs: Leg[], leg: number, x: number, y: number): number {
  const beside = (other: Leg | undefined): number => (leadsOntoRoad(other) ? Infinity : outsideLeg(other, x, y));
  const own = outsideLeg(legs[leg], x, y);
  return own === 0 ? 0 : Math.min(own, beside(legs[leg - 1]), beside(legs[leg + 1]));
}

function situationOf(world: World, walker: Entity, self: Disc, journey: WalkPlan, wish: Velocity): Situation {
  const { Journey, Walker, Pose } = world.components;
  const z = Pose.z[walker];
  const others: Disc[] = [];
  const pressing: Disc[] = [];
  for (const other of walkersNear(world, self.x, self.y, z, WALKER_RANGE)) {
    if (other === walker) continue;
    const disc = discOf(world, other);
    others.push(disc);
    if (Walker.blocked[other] <= Walker.blocked[walker] + COURTESY) continue;
    const { x, y, radius } = disc;
    pressing.push({ x, y, velocityX: Walker.wishX[other], velocityY: Walker.wishY[other], radius });
  }
  return {
    self,
    wish,
    others,
    pressing,
    obstacles: obstaclesNear(world, self.x, self.y, z, OBSTACLE_RANGE),
    spacing: clamp((SQUEEZE.to - Walker.blocked[walker]) / (SQUEEZE.to - SQUEEZE.from), 0, 1),
    impatience: Math.min(1, Walker.blocked[walker] / 2),
    dodgeSide: world.scenario.network.leftHand ? 1 : -1,
    outside: (x: number, y: number): number =>
      outsideWay(journey.plans[Journey.stage[walker]].legs, Journey.leg[walker], x, y),
    // The longer they are held up, the further they will step off the way.
    leeway: Math.min(3, Walker.blocked[walker] / 3),
  };
}

/** Sets the velocity, and turns the body toward where they go or want to go. */
function adopt(world: World, walker: Entity, velocity: Velocity, facing: number, dt: number): void {
  const { Walker, Motion } = world.components;
  const speed = norm(velocity.velocityX, velocity.velocityY);
  const turn = wrapAngle(
    (speed > 2 * SLOW ? Math.atan2(velocity.velocityY, velocity.velocityX) : facing) - Walker.heading[walker],
  );
  Walker.velocityX[walker] = velocity.velocityX;
  Walker.velocityY[walker] = velocity.velocityY;
  Walker.turnRate[walker] = clamp(turn / Math.max(dt, TURNING_SECONDS), -FASTEST_TURN, FASTEST_TURN);
  Motion.acceleration[walker] = (speed - Motion.speed[walker]) / dt;
  Motion.speed[walker] = speed;
}

/** Some kerbs lie on a road. Only one who moves needs looking up again. */
function waitsOnRoad(world: World, walker: Entity, next: Leg): boolean {
  const { Walker, Motion, Pose, OnCarriageway } = world.components;
  if (Motion.speed[walker] < SLOW && Walker.waited[walker] > 0) return hasComponent(world, walker, OnCarriageway);
  const spot = { x: Walker.x[walker], y: Walker.y[walker], z: Pose.z[walker] };
  return isOnRoad(world.scenario.network, spot, next.refuge ? Walker.radius[walker] : 0);
}

/** Tells traffic and outputs where they are. */
function report(
  world: World,
  walker: Entity,
  journey: WalkPlan,
  place: Place,
  atKerb: boolean,
  isSwept: boolean,
): void {
  const { Journey, Pose, LanePlace, OnCarriageway } = world.components;
  const { legs, pace } = journey.plans[Journey.stage[walker]];
  const leg = legs[Journey.leg[walker]];
  const { length } = world.scenario.network.lanes[leg.lane];
  Pose.z[walker] = place.z;
  LanePlace.lane[walker] = leg.lane;
  LanePlace.position[walker] = clamp(leg.position + leg.positionRate * place.along, 0, length);
  LanePlace.lateral[walker] = Math.sign(leg.positionRate) * place.lateral;
  // One whom a standing vehicle holds up lets the traffic move, since that vehicle may be waiting for it to.
  const lost = world.time - (journey.steppedOutAt ?? world.time) - (place.along - leg.from) / pace;
  const letsTrafficMove = lost > LONGEST_CLAIM;
  if (leg.kind === "crossing" && !letsTrafficMove) claimAhead(world, leg, place.along);
  const strayed = Math.max(place.lateral - leg.left, leg.right - place.lateral) > LEG_SLACK;
  const isOffCrossing = letsTrafficMove || (place.along < 1 && legs[Journey.leg[walker] - 1]?.onRoad === true);
  const leadsOverRoad = leg.kind === "crossing" ? isOffCrossing : leg.onRoad;
  const exposed =
    isSwept || (atKerb ? waitsOnRoad(world, walker, legs[Journey.leg[walker] + 1]) : leadsOverRoad || strayed);
  if (exposed === hasComponent(world, walker, OnCarriageway)) return;
  if (exposed) addComponent(world, walker, OnCarriageway);
  else removeComponent(world, walker, OnCarriageway);
}

/** Keeps a walker going for the next `dt` seconds: as before while their last decision lasts, and else by a new one. */
export function walkOn(world: World, walker: Entity, journey: WalkPlan, dt: number): void {
  const { Journey, Walker, LanePlace } = world.components;
  const isCoasting = Walker.coasting[walker] > 0;
  const legBefore = Journey.leg[walker];
  const { kind } = journey.plans[Journey.stage[walker]].legs[legBefore];
  if (isCoasting) Walker.coasting[walker]--;
  // At a kerb and on a crossing, claims have to be renewed on every step.
  if (isCoasting && kind !== "crossing" && Walker.waited[walker] === 0) {
    LanePlace.position[walker] += Walker.positionRate[walker] * dt;
    return;
  }
  const { place, toKerb } = followLegs(world, walker, journey);
  if (isCoasting && Journey.leg[walker] === legBefore) {
    report(world, walker, journey, place, toKerb <= ASKING_RANGE, false);
  } else {
    Walker.coasting[walker] = 0;
    decide(world, walker, journey, place, toKerb, dt);
  }
  if (toKerb <= ASKING_RANGE) Walker.waited[walker] += dt;
}

/** Chooses a walker's velocity. */
function decide(world: World, walker: Entity, journey: WalkPlan, place: Place, toKerb: number, dt: number): void {
  const { Journey, Walker, Motion } = world.components;
  const { legs, pace } = journey.plans[Journey.stage[walker]];
  const self = discOf(world, walker);
  const leg = legs[Journey.leg[walker]];
  const atKerb = toKerb <= ASKING_RANGE;
  const situation = situationOf(world, walker, self, journey, wishOf(world, walker, self, journey, place, toKerb));
  const isOpen = goRound(world, walker, journey, situation, { leg, place, isUnderWay: !atKerb });
  const sweeps = sweepsAround(world, situation, leg);
  const isSwept = sweeps.length > 0 && standBack(situation, sweeps, leg, pace);
  const { wish } = situation;
  Walker.wishX[walker] = wish.velocityX;
  Walker.wishY[walker] = wish.velocityY;
  const velocity = chooseVelocity(situation, dt);
  adopt(
    world,
    walker,
    velocity,
    atKerb ? startOf(world, walker, legs[Journey.leg[walker] + 1]).heading : Walker.heading[walker],
    dt,
  );
  report(world, walker, journey, place, atKerb, isSwept);
  const queuing = !isSwept && (atKerb || (toKerb < QUEUE_RANGE && queueMayLast(world, walker)));
  const blocked = Walker.blocked[walker];
  Walker.blocked[walker] = isHeldUp(velocity, wish) && !queuing ? blocked + dt : calmed(blocked, dt);
  const isContent =
    velocity === wish ? !atKerb || Motion.speed[walker] < STILL : queuing && Motion.speed[walker] < STILL;
  if (!isContent || blocked > 0 || !isOpen || isSwept) return;
  const toEnd = leg.to - place.along - (leadsOntoRoad(legs[Journey.leg[walker] + 1]) ? ASKING_RANGE : LEG_SLACK);
  const metres = Math.min(toEnd, toKerb - ASKING_RANGE);
  startCoasting(
    world,
    walker,
    situation,
    { leg, place, metres, mayQueue: toKerb < Infinity || leg.kind === "corner", sweeps },
    dt,
  );
}

/** Squeezing stops soon after it has helped. The rest of the impatience wears off slowly. */
function calmed(blocked: number, dt: number): number {
  return clamp(blocked - (blocked > SQUEEZE.from ? SQUEEZE.relief : 1) * dt, 0, SQUEEZE.to + 2);
}

function isHeldUp({ velocityX, velocityY }: Velocity, wish: Velocity): boolean {
  const wished = wish.velocityX * wish.velocityX + wish.velocityY * wish.velocityY;
  return velocityX * wish.velocityX + velocityY * wish.velocityY < HELD_UP_SHARE * wished;
}

/** Whether someone close by waits at the kerb or stands behind those who do, so that pushing on would gain nothing. */
function queueMayLast(world: World, walker: Entity): boolean {
  const { Walker, Pose } = world.components;
  const near = walkersNear(world, Walker.x[walker], Walker.y[walker], Pose.z[walker], QUEUE_RANGE);
  return near.some((other) => other !== walker && Walker.waited[other] > 0);
}

/** Ends a stage that is done, and as a last resort the journey of someone who is shut in and out of sight. */
export function checkProgress(world: World, walker: Entity, journey: WalkPlan): void {
  const { Journey, Walker, RoadUser } = world.components;
  const { kind, legs } = journey.plans[Journey.stage[walker]];
  const last = legs[legs.length - 1];
  const rest =
    Journey.leg[walker] === legs.length - 1
      ? last.to - placeOn(last, Walker.x[walker], Walker.y[walker]).along
      : Infinity;
  // Whoever finds their place taken stops beside it.
  const arrived = rest <= ARRIVAL_SLACK + Math.min(Walker.blocked[walker], QUEUE_RANGE);
  if (kind === "wait" ? waitIsOver(world, walker, journey) : arrived) {
    finishStage(world, walker, journey);
  } else if (Walker.blocked[walker] > GIVE_UP && !isInSight(world, walker)) {
    runWarnings(world).add("A person was removed: vehicles blocked their way for five minutes", RoadUser.name[walker]);
    endJourney(world, walker, true);
    removeRoadUser(world, walker);
  }
}

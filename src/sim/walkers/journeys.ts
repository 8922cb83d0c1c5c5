import { attach, defineResource, type Entity } from "../../base/ecs/world.ts";
import { distanceToBox } from "../../base/geometry/box.ts";
import { pointAlong } from "../../base/geometry/polyline.ts";
import { clamp, lerp } from "../../base/geometry/scalar.ts";
import { randomStream } from "../../base/random.ts";
import { POLE_SETBACK } from "../../model/network/furniture.ts";
import { type EdgeIndex, type LaneIndex, NONE } from "../../model/network/network.ts";
import { KINDS } from "../../model/vehicles/kinds.ts";
import { laneOfWay, type Way, walkingLane } from "../../model/walks/footways.ts";
import { type Leg, legsAlong } from "../../model/walks/legs.ts";
import { removeRoadUser, spawnRoadUser } from "../world/road-users.ts";
import { runWarnings } from "../world/run-warnings.ts";
import type { World } from "../world/world.ts";
import { alertWalkers } from "./coasting.ts";
import { type FinishedWalk, finishedWalks, type WalkerDeparture, walkerQueue } from "./departures.ts";
import { isNearFreeMover, noteWalker, obstaclesNear, walkersNear } from "./surroundings.ts";
import type { WayRound } from "./way-round.ts";
import { footways } from "./ways.ts";

/** A stage, routed. */
interface Plan {
  kind: "walk" | "wait";
  ways: Way[];
  legs: Leg[];
  departPos: number;
  arrivalPos: number;
  /** In m/s. */
  pace: number;
  duration?: number;
  until?: number;
  activity?: string;
}

/** What a walker has in mind: the part of their state that is a list. */
export interface WalkPlan {
  report: FinishedWalk;
  plans: Plan[];
  /** Once they have appeared. */
  walker?: Entity;
  /** From this time on they appear even where there is no room. */
  insistsAt?: number;
  /** When they last stepped off a kerb. */
  steppedOutAt?: number;
  /** While something stands in their way: the way round it. */
  wayRound?: WayRound;
}

/** Metres from a free mover within which a stroller walks on instead of vanishing. */
const IN_SIGHT = 150;
/** Metres from the kerb at which a body passes the lamps, signs and signals that stand along it. */
const BEHIND_POLES = POLE_SETBACK + 0.35;
const EXTRA_STROLL = 200;
/** In m/s, for a walk with a duration. */
const SLOWEST = 0.01;
/** Metres around a starting place that are searched for others. */
const START_RANGE = 2;
/** Places tried across the way, as shares of `Walker.side`, when the liked one is taken. */
const OTHER_SIDES = [1, 0, -1];
/** Metres along the way at which one who gets off a vehicle may appear, when it or other people are in the way. */
const STEPS_OUT = [0, 0.7, -0.7, 1.4, -1.4];

export const journeys = defineResource((_: World) => new Map<Entity, WalkPlan>());
export const starting = defineResource((_: World): WalkPlan[] => []);
const walkerRandom = defineResource((world: World) => randomStream(world.scenario.seed, "walkers"));

/** With every field, so that all have one shape. */
export function walkPlanOf(report: FinishedWalk, plans: Plan[], walker?: Entity, insistsAt?: number): WalkPlan {
  return { report, plans, walker, insistsAt, steppedOutAt: undefined, wayRound: undefined };
}

/** Persons who wait to appear or are under way. */
export function walkersLeft(world: World): number {
  return walkerQueue(world).length + starting(world).length + journeys(world).size;
}

/** Metres to the left of a leg's line. People keep to the side on which traffic drives, and behind the poles at a kerb. */
export function likedLateral(world: World, { right, left, kind, kerb }: Leg, side: number): number {
  if (kind === "unmarked") return side * (world.scenario.network.leftHand ? 0.7 : -0.7);
  const liked = lerp((right + left) / 2, world.scenario.network.leftHand ? left : right, side);
  if (kerb === undefined) return liked;
  return clamp(kerb > 0 ? Math.min(liked, kerb - BEHIND_POLES) : Math.max(liked, kerb + BEHIND_POLES), right, left);
}

function positionOn(world: World, lane: LaneIndex, position: number | "random"): number {
  const { length } = world.scenario.network.lanes[lane];
  if (position === "random") return walkerRandom(world)() * length;
  return clamp(position < 0 ? length + position : position, 0, length);
}

function planStroll(world: World, first: Way, departPos: number, metres: number, pace: number): Plan {
  const ways = footways(world).stroll(first, metres, walkerRandom(world));
  const arrivalPos = positionOn(world, laneOfWay(ways[ways.length - 1]), "random");
  return {
    kind: "walk",
    ways,
    legs: legsAlong(footways(world), ways, departPos, arrivalPos),
    departPos,
    arrivalPos,
    pace,
  };
}

function planWalk(
  world: World,
  lanes: LaneIndex[],
  departPos: number,
  arrivalPos: number,
  pace: number,
): Plan | undefined {
  const ways = footways(world).route(lanes, departPos, arrivalPos);
  return (
    ways && {
      kind: "walk",
      ways,
      legs: legsAlong(footways(world), ways, departPos, arrivalPos),
      departPos,
      arrivalPos,
      pace,
    }
  );
}

/** Their speed where nothing is in the way, in m/s. */
export function paceOf({ type, speedFactor }: WalkerDeparture): number {
  return Math.min(type.maxSpeed, Math.min(type.maxSpeed, type.desiredMaxSpeed) * speedFactor);
}

function lengthOf(legs: readonly Leg[]): number {
  return legs.reduce((sum, { from, to }) => sum + to - from, 0);
}

/** Routes every stage from where the one before it ends. Undefined if one has no way. */
export function planStages(world: World, departure: WalkerDeparture): Plan[] | undefined {
  const { network } = world.scenario;
  const { departPos, stages } = departure;
  const ownPace = paceOf(departure);
  const plans: Plan[] = [];
  for (const stage of stages) {
    const edges: readonly EdgeIndex[] = stage.kind === "walk" ? stage.edges : [stage.edge];
    const lanes = edges.map((edge) => walkingLane(network, edge));
    if (lanes.length === 0 || lanes.includes(NONE)) return undefined;
    const before = plans.at(-1);
    const here = before ? laneOfWay(before.ways[before.ways.length - 1]) : lanes[0];
    const position = before?.arrivalPos ?? positionOn(world, here, stage.kind === "wait" ? stage.position : departPos);
    const last = lanes[lanes.length - 1];
    let plan: Plan | undefined;
    if (stage.kind === "stroll") {
      plan = planStroll(world, 2 * here + Math.round(walkerRandom(world)()), position, stage.metres, ownPace);
    } else if (stage.kind === "walk") {
      const goal = positionOn(world, last, stage.arrivalPos ?? network.lanes[last].length / 2);
      plan = planWalk(world, [here, ...lanes], position, goal, stage.speed ?? ownPace);
      if (plan && stage.duration)
        plan.pace = clamp(lengthOf(plan.legs) / stage.duration, SLOWEST, departure.type.maxSpeed);
    } else {
      // People wait where they are, unless that is on another road.
      const approach =
        last === here
          ? undefined
          : planWalk(world, [here, last], position, positionOn(world, last, stage.position), ownPace);
      if (approach) plans.push(approach);
      const spot = approach?.arrivalPos ?? position;
      const standing = approach || last === here ? planWalk(world, [last], spot, spot, ownPace) : undefined;
      plan = standing && {
        ...standing,
        kind: "wait",
        duration: stage.duration,
        until: stage.until,
        activity: stage.activity,
      };
    }
    if (!plan) return undefined;
    plans.push(plan);
  }
  return plans.length > 0 ? plans : undefined;
}

function hasRoom(world: World, { x, y, z }: { x: number; y: number; z: number }, radius: number): boolean {
  const { Walker } = world.components;
  const clearOf = (other: Entity): boolean =>
    Math.hypot(Walker.x[other] - x, Walker.y[other] - y) > radius + Walker.radius[other] + 0.2;
  return (
    walkersNear(world, x, y, z, START_RANGE).every(clearOf) &&
    obstaclesNear(world, x, y, z, START_RANGE).every(({ box }) => distanceToBox(box, x, y) > radius)
  );
}

/** False if there is no room yet. */
function tryToStart(world: World, journey: WalkPlan): boolean {
  const { name, type, colour } = journey.report.departure;
  const { length, width, height } = type;
  const [leg] = journey.plans[0].legs;
  const radius = Math.hypot(length, width) / 2;
  const side = lerp(0.35, 1, walkerRandom(world)());
  const places = (Number.isFinite(journey.insistsAt) ? STEPS_OUT : [0]).flatMap((along) =>
    [side, ...OTHER_SIDES].map((share) => pointAlong(leg.line, leg.from + along, likedLateral(world, leg, share))),
  );
  const insists = world.time >= (journey.insistsAt ?? Infinity);
  const place = places.find((candidate) => hasRoom(world, candidate, radius)) ?? (insists ? places[0] : undefined);
  if (!place) return false;
  const { x, y, z, heading } = place;
  // A SUMO file may give a person the shape of a vehicle.
  const shape = KINDS[type.shape].isOnFoot ? type.shape : "pedestrian";
  const walker = spawnRoadUser(world, { name, typeName: type.id, shape, colour, length, width, height });
  const atRest = {
    velocityX: 0,
    velocityY: 0,
    wishX: 0,
    wishY: 0,
    turnRate: 0,
    blocked: 0,
    waited: 0,
    coasting: 0,
    positionRate: 0,
  };
  attach(world, walker, world.components.Walker, { x, y, heading, radius, side, ...atRest });
  world.components.Pose.z[walker] = z;
  journey.report.depart = world.time;
  journey.walker = walker;
  attach(world, walker, world.components.Journey, { stage: 0, leg: 0, stageStart: world.time });
  journeys(world).set(walker, journey);
  alertWalkers(world, x, y, z);
  noteWalker(world, walker);
  return true;
}

/** Routes those who have asked to walk. */
export function planJourneys(world: World): void {
  const waiting = starting(world);
  for (const departure of walkerQueue(world).splice(0)) {
    const plans = planStages(world, departure);
    const report = { departure, depart: world.time, stages: [], removed: false };
    if (plans) waiting.push(walkPlanOf(report, plans));
    else runWarnings(world).add("A person was left out: no footway leads to their destination", departure.name);
  }
}

/** Puts each who has a route in the world, once their starting place is free. */
export function startJourneys(world: World): void {
  const waiting = starting(world);
  // One try for each starting place, so that a long queue costs no more than a short one.
  const taken = new Set<number>();
  for (const journey of waiting.splice(0)) {
    const [{ ways, departPos }] = journey.plans;
    const place = ways[0] * 1e6 + Math.round(departPos * 2);
    if (!taken.has(place) && tryToStart(world, journey)) continue;
    taken.add(place);
    waiting.push(journey);
  }
}

export function endJourney(world: World, walker: Entity, removed: boolean): void {
  const journey = journeys(world).get(walker);
  if (!journey) return;
  finishedWalks(world).push({ ...journey.report, removed });
  journeys(world).delete(walker);
  if (!removed) removeRoadUser(world, walker);
}

export function isInSight(world: World, walker: Entity): boolean {
  const { Walker } = world.components;
  return isNearFreeMover(world, Walker.x[walker], Walker.y[walker], IN_SIGHT);
}

export function waitIsOver(world: World, walker: Entity, { plans }: WalkPlan): boolean {
  const { stage, stageStart } = world.components.Journey;
  const { duration = 0, until = 0 } = plans[stage[walker]];
  return world.time >= Math.max(stageStart[walker] + duration, until) - 1e-6;
}

export function finishStage(world: World, walker: Entity, journey: WalkPlan): void {
  const { Journey } = world.components;
  const { kind, ways, legs, departPos, arrivalPos, pace, activity } = journey.plans[Journey.stage[walker]];
  const { departure, stages } = journey.report;
  const routeLength = lengthOf(legs);
  const timeLoss = kind === "wait" ? 0 : Math.max(0, world.time - Journey.stageStart[walker] - routeLength / pace);
  stages.push({
    kind,
    depart: Journey.stageStart[walker],
    departPos,
    arrival: world.time,
    arrivalPos,
    routeLength,
    timeLoss,
    maxSpeed: pace,
    activity,
  });
  if (departure.stages[0].kind === "stroll" && isInSight(world, walker)) {
    journey.plans[Journey.stage[walker]] = planStroll(world, ways[ways.length - 1], arrivalPos, EXTRA_STROLL, pace);
  } else {
    Journey.stage[walker]++;
  }
  Journey.leg[walker] = 0;
  world.components.Walker.coasting[walker] = 0;
  Journey.stageStart[walker] = world.time;
  if (Journey.stage[walker] === journey.plans.length) endJourney(world, walker, false);
}

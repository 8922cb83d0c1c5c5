import type { Entity } from "../../../base/ecs/world.ts";
import { isCounterflow } from "../../../model/network/barriers.ts";
import { stopLineSetback } from "../../../model/network/bike-box.ts";
import { type LaneIndex, type Link, NONE } from "../../../model/network/network.ts";
import { classOf } from "../../../model/scenario/rider.ts";
import { scriptOf } from "../../../model/scenario/script.ts";
import { lanesAhead } from "../../traffic/position/way-ahead.ts";
import type { World } from "../../world/world.ts";
import type { Leg } from "../route/course.ts";
import type { Progress } from "../route/progress.ts";
import { type Limit, lookAhead } from "./limits.ts";
import { isStaged } from "./obstacles.ts";

/** Metres before a stop line. */
const STOP_MARGIN = 0.7;
/** Metres further back on the half of a two-way track that a bus sweeps as it turns in. Each would wait for the other. */
const CLEAR_OF_TURNS = 3;
/** m/s² beyond which it rides on: at orange, and at red or where it should give way. */
const BRAKING_AT_ORANGE = 2.2;
const BRAKING_AT_RED = 4;
/** Seconds that must be left between it and someone with priority. */
const ACCEPTED_GAP = 1.5;
/** m/s² at which it expects to pull away. */
const PULLING_AWAY = 1;
const STANDING = 0.3;

function letterAt({ signals }: World, link: Link): string {
  if (link.light === NONE) return link.state;
  const letter = String.fromCharCode(signals.letters[signals.offsets[link.light] + link.signal]);
  return letter === "O" ? link.state : letter;
}

/** The internal lanes for which a link's own signal and right of way hold. */
function drivenOn({ via, secondStage }: Link): LaneIndex[] {
  return secondStage ? via.slice(0, 1) : via;
}

/** Whether a built-in vehicle is in one of the links, or enters one within so many seconds. */
function entersWithin(world: World, entity: Entity, links: readonly Link[], seconds: number): boolean {
  const { LanePlace, Motion } = world.components;
  const speed = Motion.speed[entity];
  if (LanePlace.lane[entity] === NONE || speed < STANDING || isStaged(world, entity)) return false;
  const lanes = lanesAhead(world, entity, speed * seconds);
  return links.some((link) => {
    if (drivenOn(link).includes(LanePlace.lane[entity])) return seconds > 0;
    const at = lanes.indexOf(link.from);
    if (at < 0 || lanes[at + 1] !== (link.via.at(0) ?? link.to)) return false;
    const metres = lanes.slice(0, at + 1).reduce((sum, lane) => sum + world.scenario.network.lanes[lane].length, 0);
    return (metres - LanePlace.position[entity]) / speed < seconds;
  });
}

/** Seconds to cover a distance, gaining speed up to `cruise`. */
function secondsToCover(metres: number, speed: number, cruise: number): number {
  const top = Math.max(speed, Math.min(cruise, Math.sqrt(speed * speed + 2 * PULLING_AWAY * metres)));
  const gaining = (top - speed) / PULLING_AWAY;
  return gaining + (metres - (gaining * (speed + top)) / 2) / top;
}

export interface Approach {
  progress: Progress;
  speed: number;
  cruise: number;
  /** The road users around. */
  others: readonly Entity[];
}

function mustGiveWay(world: World, link: Link, distance: number, { speed, cruise, others }: Approach): boolean {
  const { links, lanes } = world.scenario.network;
  const across = drivenOn(link).reduce((sum, lane) => sum + lanes[lane].length, 2);
  const { criticalGap } = scriptOf(world).autopilot;
  const needed =
    criticalGap === undefined
      ? secondsToCover(distance + across, Math.max(0, speed), cruise) + ACCEPTED_GAP
      : distance / cruise + criticalGap;
  const foes = link.yieldsTo.map((foe) => links[foe]).filter((foe) => !"ru".includes(letterAt(world, foe)));
  return foes.length > 0 && others.some((other) => entersWithin(world, other, foes, needed));
}

/** The rider's own stop lines on a leg, in metres along the course. One who has passed a set-back line still stops at the lane's end. */
function linesOf(
  { scenario: { network, rider } }: World,
  { end, link, secondLine }: Leg,
  along: number,
): { at: number; link: Link }[] {
  if (!link) return [];
  const lane = network.lanes[link.from];
  if (isCounterflow(network, network.edges[lane.edge])) return [{ at: end - CLEAR_OF_TURNS, link }];
  const own = end - stopLineSetback(lane, classOf(rider.vehicle));
  const first = { at: own > along ? own : end, link };
  if (!link.secondStage || secondLine === undefined) return [first];
  return [first, { at: secondLine, link: network.links[link.secondStage.link] }];
}

/** `stoppedAt` is the last stop sign that it has obeyed. */
interface Memory {
  stoppedAt?: Link;
}

function mustWaitAt(world: World, link: Link, distance: number, approach: Approach, memory: Memory): boolean {
  const { speed } = approach;
  const letter = letterAt(world, link);
  const isOrange = letter === "y" || letter === "Y";
  if (speed > 1 && speed * speed > 2 * distance * (isOrange ? BRAKING_AT_ORANGE : BRAKING_AT_RED)) return false;
  if (speed < STANDING && distance < 3 * STOP_MARGIN) memory.stoppedAt = link;
  const mustStop = isOrange || "ru".includes(letter) || ("sw".includes(letter) && memory.stoppedAt !== link);
  return mustStop || (letter !== "G" && mustGiveWay(world, link, distance, approach));
}

/** The stop lines ahead at which it has to wait. */
export function junctionLimits(world: World, approach: Approach, memory: Memory): Limit[] {
  const { progress, cruise } = approach;
  const limits: Limit[] = [];
  for (const leg of progress.course.legs) {
    for (const { at, link } of linesOf(world, leg, progress.along)) {
      const distance = at - progress.along;
      if (distance >= 0 && distance <= lookAhead(cruise) && mustWaitAt(world, link, distance, approach, memory))
        limits.push({ distance: distance - STOP_MARGIN, speed: 0 });
    }
  }
  return limits;
}

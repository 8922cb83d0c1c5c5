import { Heed, Ordered, Rank, Steer } from "../../../../components/traffic.ts";
import type { Entity, Values } from "../../../base/ecs/world.ts";
import type { World } from "../../world/world.ts";

export type OrderValues = Values<World["components"]["Orders"]>;

export const NO_ORDERS: OrderValues = {
  speed: Number.NaN,
  toSpeed: Number.NaN,
  rate: 0,
  pace: Number.NaN,
  holdAt: Number.POSITIVE_INFINITY,
  stopped: 0,
  crashed: 0,
  lateral: Number.NaN,
  steer: Steer.eased,
  swerve: 0,
  rank: Rank.ordinary,
  ignores: 0,
  signals: -1,
};

/** Habits that would make a vehicle late for, or stray from, whatever it is told. */
const HABITS = Heed.elbowRoom | Heed.sightLines | Heed.laneAtJunctions;

export function policyUnder(orders: OrderValues): Values<World["components"]["Policy"]> {
  const { speed, toSpeed, pace, holdAt, stopped, crashed, lateral, swerve, rank, ignores, signals } = orders;
  const controls =
    (speed >= 0 || toSpeed >= 0 || stopped || crashed ? Ordered.speed : 0) |
    (Number.isNaN(lateral) && swerve === 0 ? 0 : Ordered.line) |
    (signals >= 0 ? Ordered.lamps : 0) |
    (crashed ? Ordered.standstill : 0);
  const ordered = controls | (holdAt < Number.POSITIVE_INFINITY ? Ordered.hold : 0) | (pace >= 0 ? Ordered.pace : 0);
  const heeds = Heed.all & ~ignores & ~(controls === 0 && rank < Rank.staged ? 0 : HABITS);
  const isFree = Number(ordered === 0 && rank === Rank.ordinary);
  return { rank, heeds, ordered, mayRest: isFree, mayJam: isFree };
}

/** The speed that holds among all that an entity is told, in m/s, or NaN. */
export function speedUnder(
  { stopped, crashed, toSpeed, speed }: World["components"]["Orders"],
  entity: Entity,
): number {
  if (stopped[entity] || crashed[entity]) return 0;
  return toSpeed[entity] >= 0 ? toSpeed[entity] : speed[entity];
}

/** In m/s²: the exact rate at which it is to reach that speed, or 0 if none is set. */
export function rateUnder({ stopped, crashed, toSpeed, rate }: World["components"]["Orders"], entity: Entity): number {
  return toSpeed[entity] >= 0 && !stopped[entity] && !crashed[entity] ? rate[entity] : 0;
}

import { Heed, Ordered } from "../../../../components/traffic.ts";
import type { Values } from "../../../base/ecs/world.ts";
import type { World } from "../../world/world.ts";

export type OrderValues = Values<World["components"]["Orders"]>;

export const NO_ORDERS: OrderValues = {
  speed: Number.NaN,
  stopped: 0,
  crashed: 0,
  lateral: Number.NaN,
  rank: 0,
  ignores: 0,
  signals: -1,
};

/** Habits that would make a vehicle late for, or stray from, whatever it is told. */
const HABITS = Heed.elbowRoom | Heed.sightLines | Heed.laneAtJunctions;

export function policyUnder(orders: OrderValues): Values<World["components"]["Policy"]> {
  const { speed, stopped, crashed, lateral, rank, ignores, signals } = orders;
  const ordered =
    (speed >= 0 || stopped || crashed ? Ordered.speed : 0) |
    (Number.isNaN(lateral) ? 0 : Ordered.line) |
    (signals >= 0 ? Ordered.lamps : 0) |
    (crashed ? Ordered.standstill : 0);
  const isFree = Number(ordered === 0 && rank === 0 && ignores === 0);
  return { rank, heeds: Heed.all & ~ignores & ~(isFree ? 0 : HABITS), ordered, mayRest: isFree, mayJam: isFree };
}

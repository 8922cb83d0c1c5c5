import type { Entity } from "../../ecs/world.ts";
import { NONE } from "../../network/network.ts";
import { Grant } from "../state/passages.ts";
import type { Traffic } from "../state/traffic.ts";
import { extendWay, noticeUpTo } from "../trips/way.ts";
import { reviewGrants } from "./grants.ts";
import { Refusal } from "./refusal.ts";
import { requestGate } from "./request.ts";

/** A vehicle that could not use its booking asks again on every n-th step only, which leaves others their turn. */
const STALLED_RETRY = 4;

/** Announces, gives back and asks for what one vehicle needs in this step. */
export function keepBookings(traffic: Traffic, vehicle: Entity): void {
  const { Way, Request } = traffic;
  if (!Way.closed[vehicle] && Way.horizonAt[vehicle] < noticeUpTo(traffic, vehicle)) extendWay(traffic, vehicle);
  if (Way.next[vehicle] === NONE) return;
  if (traffic.passages.of.grant[Way.next[vehicle]] !== Grant.none) reviewGrants(traffic, vehicle);
  if (Request.refusal[vehicle] === Refusal.stalled && (traffic.turn + vehicle) % STALLED_RETRY !== 0) return;
  while (Way.gate[vehicle] !== NONE && requestGate(traffic, vehicle));
}

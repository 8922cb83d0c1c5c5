import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import { extendWay, noticeUpTo } from "../position/way.ts";
import { Grant } from "../state/passages.ts";
import { Refusal } from "../state/refusal.ts";
import { definePart } from "../state/traffic.ts";
import { grantsOf } from "./grants.ts";
import { requestsOf } from "./request.ts";

/** A vehicle that could not use its booking asks again on every n-th step only, which leaves others their turn. */
const STALLED_RETRY = 4;

export const bookingsOf = definePart((traffic) => {
  const { Way, Request, passages } = traffic;
  const { reviewGrants } = grantsOf(traffic);
  const { requestGate } = requestsOf(traffic);

  /** Announces, gives back and asks for what one vehicle needs in this step. */
  function keepBookings(vehicle: Entity): void {
    if (!Way.closed[vehicle] && Way.horizonAt[vehicle] < noticeUpTo(traffic, vehicle)) extendWay(traffic, vehicle);
    if (Way.next[vehicle] === NONE) return;
    if (passages.of.grant[Way.next[vehicle]] !== Grant.none) reviewGrants(vehicle);
    if (Request.refusal[vehicle] === Refusal.stalled && (traffic.turn + vehicle - traffic.first) % STALLED_RETRY !== 0)
      return;
    while (Way.gate[vehicle] !== NONE && requestGate(vehicle));
  }

  return { keepBookings };
});

import type { DebugState } from "../../model/frames/messages.ts";
import { NONE } from "../../model/network/network.ts";
import type { World } from "../world/world.ts";
import { earliestTime, latestTime } from "./booking/timing.ts";
import { progressOf } from "./position/way.ts";
import { REFUSAL_TEXTS, Refusal } from "./state/refusal.ts";
import { trafficOf } from "./state/traffic.ts";

/** The bookings and refusals at the junctions within `range` metres of a place. */
export function bookingsNear(
  world: World,
  x: number,
  y: number,
  range: number,
): Pick<DebugState, "bookings" | "refusals"> {
  const found: Pick<DebugState, "bookings" | "refusals"> = { bookings: [], refusals: [] };
  if (!world.settings.builtInTraffic) return found;
  const traffic = trafficOf(world);
  const { Body, Request, tracks, passages, time } = traffic;
  for (const [junction, place] of world.scenario.network.junctions.entries()) {
    if (Math.hypot(place.x - x, place.y - y) > range) continue;
    for (const link of place.links) {
      const track = tracks.laneCount + link;
      for (let passage = passages.firstOn[track]; passage !== NONE; passage = passages.of.next[passage]) {
        const vehicle = passages.of.vehicle[passage];
        const serial = world.components.RoadUser.serial[vehicle];
        const progress = progressOf(traffic, passage);
        if (passages.of.ticket[passage] > 0) {
          const from = time + earliestTime(traffic, vehicle, track, -progress);
          const until =
            time + latestTime(traffic, vehicle, track, tracks.length[track] + Body.length[vehicle] - progress);
          found.bookings.push({ serial, link, from, until });
        }
        if (Request.refusal[vehicle] !== Refusal.none && Request.link[vehicle] === track) {
          found.refusals.push({ serial, link, junction, reason: REFUSAL_TEXTS[Request.refusal[vehicle]] });
        }
      }
    }
  }
  return found;
}

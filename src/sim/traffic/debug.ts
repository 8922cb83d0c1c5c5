import { query } from "bitecs";
import { Rule } from "../../../components/crossing.ts";
import type { Entity } from "../../base/ecs/world.ts";
import type { DebugState } from "../../model/frames/messages.ts";
import { NONE } from "../../model/network/network.ts";
import type { World } from "../world/world.ts";
import { earliestTime, latestTime } from "./booking/timing.ts";
import { progressOf } from "./position/way.ts";
import { REFUSAL_TEXTS, Refusal } from "./state/refusal.ts";
import { trafficOf } from "./state/traffic.ts";

const RULE_TEXTS: Record<Rule, string> = {
  [Rule.free]: "free",
  [Rule.priority]: "priority road",
  [Rule.stopSign]: "stop sign",
  [Rule.rightBeforeLeft]: "equal roads",
  [Rule.allWayStop]: "all-way stop",
  [Rule.zipper]: "zipper",
  [Rule.lights]: "lights",
};

function stateOf({ components: { Crossing, Light } }: World, crossing: Entity): string {
  const light = Crossing.light[crossing];
  const phase = light !== NONE && Light.program[light] >= 0 ? ` in phase ${Light.phase[light]}` : "";
  return `${RULE_TEXTS[Crossing.rule[crossing] as Rule]}${phase}, ${Crossing.booked[crossing]} booked`;
}

/** The state, bookings and refusals at the junctions within `range` metres of a place. */
export function bookingsNear(
  world: World,
  x: number,
  y: number,
  range: number,
): Pick<DebugState, "crossings" | "bookings" | "refusals"> {
  const found: Pick<DebugState, "crossings" | "bookings" | "refusals"> = { crossings: [], bookings: [], refusals: [] };
  if (!world.settings.builtInTraffic) return found;
  const traffic = trafficOf(world);
  const { Body, Crossing, Request, tracks, passages, time } = traffic;
  for (const crossing of query(world, [Crossing])) {
    const junction = Crossing.junction[crossing];
    const place = world.scenario.network.junctions[junction];
    if (Math.hypot(place.x - x, place.y - y) > range) continue;
    if (place.links.length > 0) found.crossings.push({ junction, state: stateOf(world, crossing) });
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

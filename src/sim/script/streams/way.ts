import type { Entity } from "../../../base/ecs/world.ts";
import type { Departure } from "../../../model/demand/demand.ts";
import { NONE } from "../../../model/network/network.ts";
import { permits, VehicleClass } from "../../../model/network/vehicle-class.ts";
import type { GapStream } from "../../../model/scenario/script.ts";
import { ridesAtKerb } from "../../../model/vehicles/class-traits.ts";
import { plannedDecel } from "../../traffic/following/kinematics.ts";
import type { Track } from "../../traffic/map/tracks.ts";
import { followPlan } from "../../traffic/position/way-ahead.ts";
import { Gap, PRESSING } from "../../traffic/sideways/gap.ts";
import { trafficOf } from "../../traffic/state/traffic.ts";
import { applicantFor } from "../../traffic/trips/entry.ts";
import type { World } from "../../world/world.ts";
import { ActorRoute } from "../route/actor-route.ts";

/** The road that all members of a stream take. */
export interface StreamWay {
  route: ActorRoute;
  /** Where their fronts set off. */
  lane: Track;
  start: number;
  /** Metres along the route's path at which they arrive. */
  end: number;
  /** Half the width of the widest, in metres. */
  halfWidth: number;
  /** Metres from the path within which they may be. Cyclists keep to the kerb. */
  reach: number;
}

export function wayOf(world: World, { demand }: GapStream, first: Departure): StreamWay {
  const traffic = trafficOf(world);
  const { tracks } = traffic;
  const { plan } = applicantFor(traffic, first);
  const { departLane, departPos, arrivalPos } = first.ends;
  const open = plan.lanesOf(0).filter((lane) => permits(tracks.allow[lane], VehicleClass[first.type.vehicleClass]));
  const lane =
    typeof departLane === "number"
      ? plan.lanesOf(0)[departLane]
      : open.reduce((best, next) => (plan.reach(0, next) > plan.reach(0, best) ? next : best));
  const largest = (size: "length" | "width"): number => Math.max(...demand.types.map(({ item }) => item[size]));
  const start =
    typeof departPos === "number"
      ? tracks.positionOn(lane, departPos)
      : Math.min(largest("length"), tracks.length[lane]);
  const route = ActorRoute.along(world, followPlan(traffic, plan, 0, [lane]));
  const { track, from, to, scale } = route.legs[route.legs.length - 1];
  const end = typeof arrivalPos === "number" ? from + tracks.positionOn(track, arrivalPos) * scale : to;
  const halfWidth = largest("width") / 2;
  const reach = Math.max(halfWidth, ridesAtKerb(VehicleClass[first.type.vehicleClass]) ? tracks.width[lane] / 2 : 0);
  return { route, lane, start, end, halfWidth, reach };
}

/** Whether it can come on at full speed with no danger to anyone. However near `pacemaker` is, that is as asked. */
export function hasRoomToEnter(
  world: World,
  { lane }: StreamWay,
  { type }: Departure,
  position: number,
  speed: number,
  pacemaker: Entity | undefined,
): boolean {
  const sides = { low: -type.width / 2, high: type.width / 2 };
  const driver = { self: NONE, length: type.length, minGap: 0, decel: plannedDecel(type), tau: 0, speed };
  const gap = Object.assign(new Gap(trafficOf(world)), driver, sides).survey(lane, position, PRESSING);
  return gap.leastSpeed <= speed && (speed <= gap.mostSpeed || gap.leader === pacemaker);
}

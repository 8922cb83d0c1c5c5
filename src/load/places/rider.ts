import type { KeyPath } from "../../base/data/faults.ts";
import { DEGREE, headingFromCompass } from "../../base/geometry/angles.ts";
import { FINISH_REACHED } from "../../model/events.ts";
import { laneFinder, pointOnLane } from "../../model/network/lane-finder.ts";
import type { EdgeIndex } from "../../model/network/network.ts";
import type { VehicleClassName } from "../../model/network/vehicle-class.ts";
import type { RiderSetup } from "../../model/scenario/rider.ts";
import { outermostLane, riderClass, ridingLine } from "../../model/scenario/rider.ts";
import type { Trigger } from "../../model/scenario/script.ts";
import { BENCHMARK_BICYCLE, type BicycleParameters } from "../../model/vehicles/bicycle-parameters.ts";
import type { RiddenKind } from "../../model/vehicles/kinds.ts";
import { fail, type Journey, journeyOf, pointAt, type Setting } from "./places.ts";
import type { RiderSpec } from "./rider-schema.ts";
import { throughCrossings } from "./through-crossings.ts";

/** Metres from a route's ends at which the rider starts and finishes, unless the file says where. */
const ROUTE_MARGIN = 6;
/** Metres. It takes in the pavement and the other side of a street. */
const FINISH_RADIUS = 8;

function bicycleOf(spec: RiderSpec["bicycle"] = {}): BicycleParameters {
  const usual = BENCHMARK_BICYCLE;
  return {
    ...usual,
    ...spec,
    steerAxisTilt: spec.steerAxisTilt === undefined ? usual.steerAxisTilt : spec.steerAxisTilt * DEGREE,
    rearWheel: { ...usual.rearWheel, ...spec.rearWheel },
    frontWheel: { ...usual.frontWheel, ...spec.frontWheel },
    frame: { ...usual.frame, ...spec.frame },
    fork: { ...usual.fork, ...spec.fork },
  };
}

type Start = Omit<RiderSetup["start"], "speed">;

function exactStart(
  setting: Setting,
  spec: RiderSpec,
  path: KeyPath,
  heading: number,
  user: VehicleClassName,
): Start | undefined {
  if (!spec.start) return fail(setting, [...path, "heading"], "needs a start");
  const point = pointAt(setting, spec.start, [...path, "start"], user);
  const z = point && laneFinder(setting.map.network).near(point.x, point.y, 10)[0]?.z;
  return point && { ...point, z: z ?? 0, heading: headingFromCompass(heading) };
}

function routeEnd({ map }: Setting, edge: EdgeIndex, vehicle: RiddenKind, end: "first" | "last") {
  const lane = outermostLane(map.network, edge, vehicle);
  const { length } = map.network.lanes[lane];
  const margin = Math.min(ROUTE_MARGIN, length / 2);
  return { lane, position: end === "first" ? margin : length - margin };
}

function startOnLine(setting: Setting, journey: Journey, vehicle: RiddenKind, offset: number): Start {
  const { network } = setting.map;
  const { lane, position } = journey.start ?? routeEnd(setting, journey.edges[0], vehicle, "first");
  const { x, y, z, heading } = journey.start?.passage?.point ?? pointOnLane(network.lanes[lane], position);
  const left = ridingLine(network, lane, vehicle) + offset;
  return { x: x - Math.sin(heading) * left, y: y + Math.cos(heading) * left, z, heading };
}

function finishOf(setting: Setting, journey: Journey, vehicle: RiddenKind): Trigger {
  const { lane, position } = journey.finish ?? routeEnd(setting, journey.edges.at(-1) as EdgeIndex, vehicle, "last");
  const { x, y } = journey.finish?.passage?.point ?? pointOnLane(setting.map.network.lanes[lane], position);
  const when = { kind: "finish", x, y, radius: FINISH_RADIUS } as const;
  return { id: "finish", when, delay: 0, actions: [{ kind: "end", text: FINISH_REACHED }] };
}

/** `usual` supplies whatever the file leaves out. A rider with a route has a trigger that ends the run. */
export function riderOf(
  setting: Setting,
  spec: RiderSpec,
  usual: RiderSetup,
  path: KeyPath = ["rider"],
): { rider: RiderSetup; finish: Trigger[] } {
  const { vehicle } = usual;
  const user = riderClass(vehicle);
  const isRouted = spec.route !== undefined || spec.finish !== undefined;
  const needsLane = isRouted || (spec.start && spec.heading === undefined);
  const traveller = { vehicleClass: user };
  const onLanes = needsLane ? journeyOf(setting, spec, path, traveller) : undefined;
  // With a heading the rider starts at the very point, wherever the route begins.
  if (onLanes && spec.heading !== undefined) onLanes.start = undefined;
  const journey = onLanes && throughCrossings(setting, onLanes, path, traveller);
  const start =
    spec.heading === undefined
      ? journey && startOnLine(setting, journey, vehicle, spec.autopilot?.offset ?? 0)
      : exactStart(setting, spec, path, spec.heading, user);
  const rider = {
    ...usual,
    bicycle: bicycleOf(spec.bicycle),
    start: { ...(start ?? usual.start), speed: spec.startSpeed ?? 0 },
    route: journey && isRouted ? journey.edges : [],
  };
  return { rider, finish: journey && isRouted ? [finishOf(setting, journey, vehicle)] : [] };
}

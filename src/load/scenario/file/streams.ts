import type { KeyPath } from "../../../base/data/faults.ts";
import type { VehicleDemand } from "../../../model/demand/demand.ts";
import { permits, VehicleClass } from "../../../model/network/vehicle-class.ts";
import type { GapStream } from "../../../model/scenario/script.ts";
import { fail, type Setting } from "../../places/places.ts";
import type { FlowSpec } from "./traffic-schema.ts";
import { tripOf } from "./trips.ts";
import { steadyAt } from "./types.ts";

/** The list decides all that these would. */
const NOT_WITH_GAPS = ["perHour", "random", "count", "end", "stops", "startSpeed"] as const;

/** The fastest that every member likes to go on every road of the route. */
function commonSpeed({ map: { network } }: Setting, { types, routes }: VehicleDemand): number {
  const user = VehicleClass[types[0].item.vehicleClass];
  const lanes = routes[0].item.edges.flatMap((edge) => network.edges[edge].lanes.map((lane) => network.lanes[lane]));
  const limit = lanes.reduce(
    (least, { allow, speed }) => (permits(allow, user) ? Math.min(least, speed) : least),
    Infinity,
  );
  return Math.min(limit, ...types.map(({ item }) => Math.min(item.maxSpeed, item.desiredMaxSpeed)));
}

export function streamOf(setting: Setting, spec: FlowSpec, gaps: number[], path: KeyPath): GapStream | undefined {
  for (const key of NOT_WITH_GAPS) if (spec[key] !== undefined) fail(setting, [...path, key], "does not go with gaps");
  const trip = tripOf(setting, spec, path);
  if (!trip) return undefined;
  if ("stages" in trip)
    return fail(setting, [...path, "gaps"], "are kept by vehicles and cyclists, not by pedestrians");
  const speed = spec.speed ?? commonSpeed(setting, trip);
  const types = trip.types.map(({ item, weight }) => ({ item: steadyAt(item, speed), weight }));
  const demand = { ...trip, types, depart: Math.max(spec.begin ?? 0, setting.begin), isScripted: true };
  return { demand, speed, gaps, leadGap: spec.leadGap };
}

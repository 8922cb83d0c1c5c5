import type { KeyPath } from "../../../base/data/faults.ts";
import type { Warnings } from "../../../base/files/warnings.ts";
import { projectOnto } from "../../../base/geometry/polyline.ts";
import type { EdgeIndex } from "../../../model/network/network.ts";
import type { RiderSetup } from "../../../model/scenario/rider.ts";
import { fail, type Setting } from "../../places/places.ts";
import type { Cast } from "./cast.ts";
import type { RiderLine } from "./route-line.ts";

export interface Stage extends Setting {
  cast: Cast;
  rider: RiderSetup;
  /** Undefined for a rider without a route, and where no conflict needs it. */
  line?: RiderLine;
  warnings: Warnings;
}

/** Metres. Wide enough for the middle of a large crossing, which no road's lanes reach. */
export const NEAR_ROUTE = 40;

/** Where the rider's own keys have a fault, the route may only be missing because of that. */
export function failWithoutRoute(stage: Stage, path: KeyPath): undefined {
  const isExplained = stage.faults.some((fault) => fault.path[0] === "rider");
  return isExplained ? undefined : fail(stage, path, "needs a rider with a route or a finish");
}

export function passes({ map }: Stage, route: readonly EdgeIndex[], { x, y }: { x: number; y: number }): boolean {
  const { edges, lanes } = map.network;
  return route.some((edge) => projectOnto(lanes[edges[edge].lanes[0]].shape, x, y).distance < NEAR_ROUTE);
}

import { clamp } from "../../base/geometry/scalar.ts";
import type { Lane, Network } from "../network/network.ts";
import { permits, VehicleClass, type VehicleClassName } from "../network/vehicle-class.ts";
import { goesOnFoot } from "../vehicles/class-traits.ts";
import type { RandomTraffic } from "./demand.ts";
import { defaultVehicleType } from "./vehicle-types.ts";

/** Metres of one direction of road for each road user, and the most of them: lively, and far from a jam. */
const MIX = [
  { vehicleClass: "passenger", typeId: "DEFAULT_VEHTYPE", spacing: 200, most: 1500 },
  { vehicleClass: "bicycle", typeId: "DEFAULT_BIKETYPE", spacing: 600, most: 400 },
  { vehicleClass: "pedestrian", typeId: "DEFAULT_PEDTYPE", spacing: 150, most: 600 },
] as const;

/** Walkers count only pavements and paths, although many nets also let them onto the carriageway. */
function suits(lane: Lane, vehicleClass: VehicleClassName): boolean {
  if (goesOnFoot(VehicleClass[vehicleClass]) && permits(lane.allow, VehicleClass.passenger)) return false;
  return permits(lane.allow, VehicleClass[vehicleClass]);
}

/** Cars, cyclists and walkers in proportion to the roads that each may use, for a map that comes without routes. */
export function defaultTraffic({ edges, lanes }: Network): RandomTraffic[] {
  return MIX.flatMap(({ vehicleClass, typeId, spacing, most }) => {
    const metres = edges
      .filter((edge) => edge.kind === "road" && edge.lanes.some((lane) => suits(lanes[lane], vehicleClass)))
      .reduce((sum, edge) => sum + lanes[edge.lanes[0]].length, 0);
    const types = [{ item: defaultVehicleType(vehicleClass, typeId), weight: 1 }];
    return metres > 0 ? { count: clamp(Math.round(metres / spacing), 1, most), types } : [];
  });
}

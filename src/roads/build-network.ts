import type { Fault } from "./faults.ts";
import type { RoadMap } from "./road-map.ts";
import type { MapSpec } from "./schema.ts";

// TODO: not built yet.
export function buildNetwork(_spec: MapSpec, _faults: Fault[]): RoadMap | undefined {
  return undefined;
}

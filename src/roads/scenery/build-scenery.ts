import { emptyScenery, type Scenery } from "../../network/scenery.ts";
import type { Fault } from "../faults.ts";
import type { RoadMap } from "../road-map.ts";
import type { ScenerySpec } from "../schema.ts";

// TODO: not built yet.
export function buildScenery(
  _spec: ScenerySpec | undefined,
  _map: RoadMap,
  _seed: number,
  _faults: Fault[],
  imported: Scenery = emptyScenery(),
): Scenery {
  return imported;
}

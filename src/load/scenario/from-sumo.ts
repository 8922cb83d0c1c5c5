import { basename } from "pathe";
import type { FileSource } from "../../base/files/file-source.ts";
import { InputError } from "../../base/files/input-error.ts";
import { Warnings } from "../../base/files/warnings.ts";
import { defaultTraffic } from "../../model/demand/default-traffic.ts";
import { DEFAULTS, type LoadRequest, type Scenario } from "../../model/scenario/scenario.ts";
import { BENCHMARK_BICYCLE } from "../../model/vehicles/bicycle-parameters.ts";
import { DEFAULT_VEHICLE, EQUIPMENT } from "../../model/vehicles/equipment.ts";
import { importSumo, type SumoSources } from "../sumo/import.ts";
import { rootNameOf } from "../sumo/read-xml.ts";
import { findRiderStart } from "./rider-start.ts";

/** The VCE's name for the rider's route. */
const EGO_ROUTE = "ego-route";

export function withoutSumoSuffix(path: string): string {
  return path.replace(/(\.sumo\.?cfg|\.net)?(\.xml)?(\.gz)?$/i, "");
}

/** Tells a net from a configuration by what the file holds. */
async function sourcesOf(files: FileSource, entry: string): Promise<SumoSources> {
  const root = await rootNameOf(files, entry);
  if (root === "net" || /\.net\.xml(\.gz)?$/i.test(entry)) return { net: entry };
  if (root === "osm")
    throw new InputError("is OpenStreetMap data. Make a SUMO net of it with netconvert", { file: entry });
  if (/^(routes|additional|add|shapes)$/.test(root)) {
    const cause = `holds <${root}>, not a <net>. Give the .sumocfg that names this file, or a .net.xml`;
    throw new InputError(cause, { file: entry, line: 1 });
  }
  return { config: entry };
}

/** A SUMO configuration or a bare net. */
export async function loadSumoScenario(request: LoadRequest): Promise<Omit<Scenario, "origin">> {
  const { files, entry } = request;
  const equipment = EQUIPMENT[request.vehicle ?? DEFAULT_VEHICLE];
  const [parameter] = Object.keys(request.parameters ?? {});
  if (parameter !== undefined) {
    throw new InputError(`there is no parameter "${parameter}": only a scenario file has any`, { file: entry });
  }
  const warnings = new Warnings();
  const sources = { ...(await sourcesOf(files, entry)), routes: request.routeFiles };
  const { hasRoutes, ...imported } = await importSumo(files, sources, request, warnings);
  if (!hasRoutes) imported.demand.random = defaultTraffic(imported.network);
  const route = imported.demand.routes.get(EGO_ROUTE)?.[0].item.edges ?? [];
  const start = findRiderStart(imported, equipment.vehicle, route);
  return {
    ...imported,
    name: basename(withoutSumoSuffix(entry)),
    trafficStep: request.trafficStep ?? DEFAULTS.trafficStep,
    rider: { name: request.egoName ?? DEFAULTS.riderName, ...equipment, bicycle: BENCHMARK_BICYCLE, start, route },
    timeOfDay: DEFAULTS.timeOfDay,
    passingClearance: DEFAULTS.passingClearance,
    links: {},
    parameters: {},
    warnings: warnings.list(),
  };
}

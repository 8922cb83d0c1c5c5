import { basename } from "pathe";
import { InputError } from "../../base/files/input-error.ts";
import { Warnings } from "../../base/files/warnings.ts";
import { applyBehaviour, OBSERVED } from "../../model/demand/behaviour.ts";
import { defaultTraffic } from "../../model/demand/default-traffic.ts";
import { DEFAULTS, type LoadRequest, type Scenario } from "../../model/scenario/scenario.ts";
import { emptyScript } from "../../model/scenario/script.ts";
import { DEFAULT_VEHICLE, EQUIPMENT } from "../../model/vehicles/equipment.ts";
import { KINDS } from "../../model/vehicles/kinds.ts";
import { convertedNet, netOfOsm, OSM_SUFFIX, refusePackedOsm } from "../osm/osm-map.ts";
import { asTown } from "../osm/town.ts";
import { importSumo, type SumoSources } from "../sumo/import.ts";
import { rootNameOf } from "../sumo/read-xml.ts";
import { parkedInTown } from "./file/parked.ts";
import { findRiderStart, routeOnFoot } from "./rider-start.ts";

/** The VCE's name for the rider's route. */
const EGO_ROUTE = "ego-route";

export function withoutSumoSuffix(path: string): string {
  return path.replace(/(\.sumo\.?cfg|\.net|\.osm)?(\.xml)?(\.gz)?$/i, "");
}

/** Tells a net, a configuration and OpenStreetMap data apart by what the file holds. */
async function sourcesOf(request: LoadRequest): Promise<SumoSources> {
  const { files, entry } = request;
  refusePackedOsm(entry);
  const root = await rootNameOf(files, entry);
  if (root === "osm" || OSM_SUFFIX.test(entry)) return { net: await convertedNet(request, entry) };
  if (root === "net" || /\.net\.xml(\.gz)?$/i.test(entry)) return { net: entry };
  if (/^(routes|additional|add|shapes)$/.test(root)) {
    const cause = `holds <${root}>, not a <net>. Give the .sumocfg that names this file, or a .net.xml`;
    throw new InputError(cause, { file: entry, line: 1 });
  }
  return { config: entry };
}

/** A SUMO configuration, a bare net or OpenStreetMap data. */
export async function loadSumoScenario(request: LoadRequest): Promise<Omit<Scenario, "origin">> {
  const { files, entry } = request;
  const equipment = EQUIPMENT[request.vehicle ?? DEFAULT_VEHICLE];
  const [parameter] = Object.keys(request.parameters ?? {});
  if (parameter !== undefined) {
    throw new InputError(`there is no parameter "${parameter}": only a scenario file has any`, { file: entry });
  }
  const warnings = new Warnings();
  const sources = { ...(await sourcesOf(request)), routes: request.routeFiles };
  const { hasRoutes, ...imported } = asTown(await importSumo(files, sources, request, warnings));
  imported.network = request.shareNetwork?.(imported.network) ?? imported.network;
  if (!hasRoutes) {
    imported.demand.random = defaultTraffic(imported.network);
    applyBehaviour(imported.demand, OBSERVED);
  }
  const route = imported.demand.routes.get(EGO_ROUTE)?.[0].item.edges ?? [];
  const start = findRiderStart(imported, equipment.vehicle, route);
  const { ridden, isOnFoot } = KINDS[equipment.vehicle];
  const going = isOnFoot ? routeOnFoot(imported.network, route, start) : { route };
  const parked = parkedInTown(imported, start, warnings);
  return {
    ...imported,
    isSideAssumed: sources.net === netOfOsm(entry) && !request.drivingSide,
    script: parked.length > 0 ? { ...emptyScript(), parked } : undefined,
    name: basename(withoutSumoSuffix(entry)),
    trafficStep: request.trafficStep ?? DEFAULTS.trafficStep,
    rider: { name: request.egoName ?? DEFAULTS.riderName, ...equipment, bicycle: ridden.bicycle, start, ...going },
    timeOfDay: DEFAULTS.timeOfDay,
    passingClearance: DEFAULTS.passingClearance,
    links: {},
    parameters: {},
    warnings: warnings.list(),
  };
}

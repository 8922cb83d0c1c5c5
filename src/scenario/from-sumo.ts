import { basename } from "pathe";
import { BENCHMARK_BICYCLE } from "../bicycle/parameters.ts";
import { defaultTraffic } from "../demand/default-traffic.ts";
import { Warnings } from "../input/warnings.ts";
import { importSumo } from "../sumo/import.ts";
import { rootNameOf } from "../sumo/read-xml.ts";
import { findRiderStart } from "./rider-start.ts";
import type { LoadRequest, Scenario } from "./scenario.ts";

/** The VCE's name for the rider's route. */
const EGO_ROUTE = "ego-route";

/** A SUMO configuration or a bare net, told apart by what the file holds. */
export async function loadSumoScenario(request: LoadRequest): Promise<Omit<Scenario, "origin">> {
  const { files, entry, vehicle = "bicycle" } = request;
  const warnings = new Warnings();
  const isNet = /\.net\.xml(\.gz)?$/i.test(entry) || (await rootNameOf(files, entry)) === "net";
  const sources = { [isNet ? "net" : "config"]: entry, routes: request.routeFiles };
  const { hasRoutes, ...imported } = await importSumo(files, sources, request, warnings);
  if (!hasRoutes) imported.demand.random = defaultTraffic(imported.network);
  const route = imported.demand.routes.get(EGO_ROUTE)?.[0].item.edges ?? [];
  const start = findRiderStart(imported, vehicle, route);
  return {
    ...imported,
    name: basename(entry).replace(/(\.sumo\.?cfg|\.net)?(\.xml)?(\.gz)?$/i, ""),
    trafficStep: request.trafficStep ?? 0.1,
    rider: { name: request.egoName ?? "ego-vehicle", vehicle, bicycle: BENCHMARK_BICYCLE, start, route },
    timeOfDay: 12,
    passingClearance: 1.5,
    links: {},
    parameters: {},
    warnings: warnings.list(),
  };
}

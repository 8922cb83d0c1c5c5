import { sum } from "d3-array";
import { readDataFile } from "../../base/data/data-file.ts";
import { type Fault, type KeyPath, unknownName } from "../../base/data/faults.ts";
import type { FileSource } from "../../base/files/file-source.ts";
import { Warnings } from "../../base/files/warnings.ts";
import type { Demand, Route, Stop, TripEnds, Weighted } from "../../model/demand/demand.ts";
import { pointOnLane } from "../../model/network/lane-finder.ts";
import type { EdgeIndex, Network } from "../../model/network/network.ts";
import { type Action, ALL_SIGNALS, type Trigger } from "../../model/scenario/script.ts";
import { checkVceTriggers, type VceSpawn, type VceTrigger, type VceTriggerFile, vceSignalFlags } from "./schema.ts";

/** Vehicles that all triggers of a file spawn. */
const MAX_SPAWNED = 100_000;

const numberOnly = (value: number | string): number | undefined => (typeof value === "number" ? value : undefined);

/** Turns the VCE's triggers into ours. */
class Translator {
  readonly faults: Fault[] = [];
  private readonly edgeIndexes: Map<string, EdgeIndex>;
  /** A spawn with both an id and edges defines a route for the others. */
  private readonly routes: Demand["routes"];

  constructor(
    private readonly network: Network,
    private readonly demand: Demand,
    private readonly config: VceTriggerFile["config"],
  ) {
    this.edgeIndexes = new Map(network.edges.map(({ id }, index) => [id, index]));
    this.routes = new Map(demand.routes);
  }

  defineRoutes(triggers: VceTrigger[]): void {
    for (const { route_id, route_edges } of triggers.flatMap(({ spawn }) => spawn)) {
      const edges = route_edges?.flatMap((id) => this.edgeIndexes.get(id) ?? []);
      if (route_id && edges)
        this.routes.set(route_id, [{ item: { edges, needsRouting: false, stops: [] }, weight: 1 }]);
    }
  }

  trigger(spec: VceTrigger, index: number): Trigger {
    const [id, path] = [`trigger${index}`, ["triggers", index]];
    const most = this.config.triggers_max_radius;
    const actions: Action[] = [
      ...spec.spawn.flatMap((item, at) => this.spawns(item, `${id}.${at}`, [...path, "spawn", at])),
      ...spec.resume.map(({ vehicle_id }): Action => ({ kind: "resume", vehicle: vehicle_id })),
      ...spec.signals.map(
        ({ vehicle_id, set_signals }): Action => ({
          kind: "signals",
          vehicle: vehicle_id,
          mask: ALL_SIGNALS,
          flags: vceSignalFlags(set_signals),
        }),
      ),
    ];
    const radius = Math.min(spec.trigger_radius ?? most, most);
    return { id, when: { kind: "place", ...this.place(spec, path), radius }, delay: 0, actions };
  }

  private find<Item>(list: ReadonlyMap<string, Item>, what: string, id: string, path: KeyPath): Item | undefined {
    if (!list.has(id)) this.faults.push({ path, message: unknownName(what, id, [...list.keys()]) });
    return list.get(id);
  }

  private place({ ego_xy, ego_edge, ego_edge_pos }: VceTrigger, path: KeyPath): { x: number; y: number } {
    if (ego_xy) return { x: ego_xy[0], y: ego_xy[1] };
    if (ego_edge === undefined || ego_edge_pos === undefined) {
      this.faults.push({ path, message: "needs ego_xy, or ego_edge with ego_edge_pos" });
      return { x: 0, y: 0 };
    }
    const edge = this.find(this.edgeIndexes, "edge", ego_edge, [...path, "ego_edge"]) ?? 0;
    const lane = this.network.lanes[this.network.edges[edge].lanes[0]];
    const { x, y } = pointOnLane(lane, ego_edge_pos < 0 ? lane.length + ego_edge_pos : ego_edge_pos);
    return { x, y };
  }

  private route({ route_id, route_edges }: VceSpawn, path: KeyPath): Weighted<Route> | undefined {
    if (route_edges) {
      const edges = route_edges.flatMap(
        (id, at) => this.find(this.edgeIndexes, "edge", id, [...path, "route_edges", at]) ?? [],
      );
      return [{ item: { edges, needsRouting: false, stops: [] }, weight: 1 }];
    }
    if (route_id !== undefined) return this.find(this.routes, "route", route_id, [...path, "route_id"]);
    this.faults.push({ path, message: "needs route_id or route_edges" });
    return undefined;
  }

  private stop(spec: VceSpawn["stops"][number], path: KeyPath): Stop[] {
    const edge = this.find(this.edgeIndexes, "edge", spec.edge, [...path, "edge"]);
    if (edge === undefined) return [];
    const lane = this.network.edges[edge].lanes.at(spec.lane_index);
    if (lane === undefined) {
      this.faults.push({ path: [...path, "lane_index"], message: `"${spec.edge}" has no such lane` });
      return [];
    }
    const { length } = this.network.lanes[lane];
    const within = (position: number): number => Math.min(position < 0 ? length + position : position, length);
    const endPos = within(spec.end_pos);
    const startPos = spec.start_pos === undefined ? Math.max(0, endPos - 0.2) : within(spec.start_pos);
    return [{ lane, startPos, endPos, duration: spec.duration, until: spec.until, parking: false }];
  }

  private spawns(spec: VceSpawn, generatedId: string, path: KeyPath): Action[] {
    const typeName = spec.vehicle_type ?? this.config.default_vehicle_type;
    const isUsual = typeName === "default" && !this.demand.types.has(typeName);
    const types = this.find(this.demand.types, "type", isUsual ? "DEFAULT_VEHTYPE" : typeName, [
      ...path,
      "vehicle_type",
    ]);
    const routes = this.route(spec, path);
    const stops = spec.stops.flatMap((stop, at) => this.stop(stop, [...path, "stops", at]));
    if (!types || !routes) return [];
    const ends: TripEnds = {
      departLane: spec.depart_lane,
      departPos: spec.depart_pos,
      departSpeed: spec.depart_speed,
      arrivalLane: numberOnly(spec.arrival_lane),
      arrivalPos: spec.arrival_pos,
      arrivalSpeed: numberOnly(spec.arrival_speed),
    };
    const depart = numberOnly(spec.depart_time_seconds) ?? 0;
    const name = spec.vehicle_id ?? generatedId;
    return Array.from({ length: spec.num_vehicles }, (_, member) => {
      const id = spec.num_vehicles > 1 ? `${name}_${member}` : name;
      return { kind: "spawn", who: { id, depart, types, routes, stops, ends }, delay: spec.depart_delay_seconds ?? 0 };
    });
  }
}

/** Reads a `.triggers.yaml` of the VCE for the built-in traffic. */
export async function loadVceTriggers(
  files: FileSource,
  path: string,
  { network, demand }: { network: Network; demand: Demand },
  warnings: Warnings = new Warnings(),
): Promise<Trigger[]> {
  const file = await readDataFile(files, path);
  const { config, triggers } = checkVceTriggers(file, warnings);
  const spawned = sum(triggers, ({ spawn }) => sum(spawn, ({ num_vehicles }) => num_vehicles));
  if (spawned > MAX_SPAWNED) file.refuse([{ path: ["triggers"], message: `spawn more than ${MAX_SPAWNED} vehicles` }]);
  const translator = new Translator(network, demand, config);
  translator.defineRoutes(triggers);
  const translated = triggers.map((trigger, index) => translator.trigger(trigger, index));
  file.refuse(translator.faults);
  return translated;
}

import type { KeyPath } from "../../../base/data/faults.ts";
import type {
  PersonDemand,
  PersonStage,
  Stop,
  TripEnds,
  VehicleDemand,
  VehicleType,
  Weighted,
} from "../../../model/demand/demand.ts";
import { VehicleClass } from "../../../model/network/vehicle-class.ts";
import { goesOnFoot } from "../../../model/vehicles/class-traits.ts";
import { fail, journeyOf, type LanePlace, placeOnLane, type Setting, warnIfMoved } from "../../places/places.ts";
import { colourValue, type PlaceSpec } from "../../places/values.ts";
import type { TripSpec } from "./traffic-schema.ts";
import { steadyAt, typesNamed } from "./types.ts";

export type Trip = VehicleDemand | PersonDemand;

/** Metres within which two places on a lane count as the same. */
const STOP_SLACK = 0.1;
const NOT_IN_CROSSINGS = "where traffic cannot start, stop or finish";

function walk(setting: Setting, spec: TripSpec, path: KeyPath, types: Weighted<VehicleType>): Trip | undefined {
  if (!spec.start || !spec.finish || spec.route !== undefined) {
    return fail(setting, path, "a pedestrian needs a start and a finish, and takes no route");
  }
  const { lanes } = setting.map.network;
  const stops = spec.stops ?? [];
  const onFootway = (place: PlaceSpec, ...keys: KeyPath): LanePlace | undefined => {
    const found = placeOnLane(setting, place, [...path, ...keys], "pedestrian");
    warnIfMoved(setting, found, [...path, ...keys], NOT_IN_CROSSINGS);
    return found;
  };
  const places = [
    onFootway(spec.start, "start"),
    ...stops.map(({ at }, index) => onFootway(at, "stops", index, "at")),
    onFootway(spec.finish, "finish"),
  ];
  if (!places.every((place) => place !== undefined)) return undefined;
  const stages = places.slice(1).flatMap(({ lane, position }, index): PersonStage[] => {
    const { edge } = lanes[lane];
    const edges = [lanes[places[index].lane].edge, edge];
    const leg: PersonStage = { kind: "walk", edges, needsRouting: true, arrivalPos: position, speed: spec.speed };
    if (index === stops.length) return [leg];
    const { duration, until } = stops[index];
    if ((duration ?? until) === undefined) fail(setting, [...path, "stops", index], "needs a duration or until");
    return [leg, { kind: "wait", edge, position, duration, until }];
  });
  return { id: spec.id, depart: setting.begin, types, departPos: places[0].position, stages };
}

function drive(setting: Setting, spec: TripSpec, path: KeyPath, types: Weighted<VehicleType>): Trip | undefined {
  const type = types[0].item;
  const journey = journeyOf(setting, spec, path, type);
  if (!journey) return undefined;
  const { edges, start, finish } = journey;
  for (const end of ["start", "finish"] as const) warnIfMoved(setting, journey[end], [...path, end], NOT_IN_CROSSINGS);
  let passed = { edge: 0, position: start?.position ?? 0 };
  const stops = (spec.stops ?? []).flatMap(({ at, duration, until, parking = false }, index): Stop[] => {
    const found = placeOnLane(setting, at, [...path, "stops", index, "at"], type.vehicleClass, edges);
    if (!found) return [];
    warnIfMoved(setting, found, [...path, "stops", index, "at"], NOT_IN_CROSSINGS);
    const { lane, position } = found;
    const edge = edges.indexOf(
      setting.map.network.lanes[lane].edge,
      passed.edge + Number(position < passed.position - STOP_SLACK),
    );
    const isPastFinish = edge === edges.length - 1 && position > (finish?.position ?? Infinity) + STOP_SLACK;
    if (edge >= 0 && !isPastFinish) passed = { edge, position };
    else {
      const cause = isPastFinish ? "beyond the finish" : `before ${index === 0 ? "the start" : "the stop above it"}`;
      fail(setting, [...path, "stops", index, "at"], `lies ${cause}`);
    }
    return [{ lane, startPos: Math.max(0, position - type.length), endPos: position, duration, until, parking }];
  });
  const ends: TripEnds = {
    departLane: start ? setting.map.network.lanes[start.lane].index : "best",
    departPos: start?.position ?? "base",
    departSpeed: spec.startSpeed ?? ("perHour" in spec ? "max" : 0),
    arrivalPos: finish?.position,
  };
  const routes = [{ item: { edges, needsRouting: false, stops: [] }, weight: 1 }];
  return { id: spec.id, depart: setting.begin, types, routes, stops, ends };
}

/** One road user's trip, leaving at the start of the run. */
export function tripOf(setting: Setting, spec: TripSpec, path: KeyPath): Trip | undefined {
  const { speed } = spec;
  const named = typesNamed(setting, spec.type ?? "car", [...path, "type"]);
  const types = named?.map(({ item, weight }) => ({ item: speed ? steadyAt(item, speed) : item, weight }));
  if (!types) return undefined;
  const trip = (goesOnFoot(VehicleClass[types[0].item.vehicleClass]) ? walk : drive)(setting, spec, path, types);
  return trip && { ...trip, colour: colourValue(spec.colour), reacts: spec.reacts, isScripted: spec.reacts === false };
}

export function addTrip({ demand }: Setting, trip: Trip): void {
  if ("stages" in trip) demand.persons.push(trip);
  else demand.vehicles.push(trip);
}

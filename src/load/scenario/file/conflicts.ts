import type { KeyPath } from "../../../base/data/faults.ts";
import { projectOnto } from "../../../base/geometry/polyline.ts";
import { VehicleClass } from "../../../model/network/vehicle-class.ts";
import { riderClass } from "../../../model/scenario/rider.ts";
import type { StagedConflict } from "../../../model/scenario/script.ts";
import { goesOnFoot } from "../../../model/vehicles/class-traits.ts";
import { fail, pointAt } from "../../places/places.ts";
import { colourValue } from "../../places/values.ts";
import { checkRole } from "./cast.ts";
import type { ConflictSpec } from "./conflict-schema.ts";
import { failWithoutRoute, NEAR_ROUTE, passes, type Stage } from "./stage.ts";
import { typesNamed } from "./types.ts";

const KINDS = ["gap", "clearance", "timeToArrival"] as const;

function entrantOf(stage: Stage, spec: ConflictSpec, id: string, path: KeyPath): StagedConflict["entrant"] {
  if (typeof spec.actor === "string") return undefined;
  const type = typesNamed(stage, spec.actor.type ?? "car", [...path, "actor", "type"])?.[0].item;
  if (spec.clearance === undefined) fail(stage, [...path, "actor"], "can be written in place only for a clearance");
  else if (type && goesOnFoot(VehicleClass[type.vehicleClass]))
    fail(stage, [...path, "actor"], "must be a vehicle to overtake");
  if (stage.cast.roles.has(id)) fail(stage, [...path, "id"], `names its actor too, and "${id}" is taken`);
  stage.cast.roles.set(id, "driven");
  return type && { type, colour: colourValue(spec.actor.colour) };
}

function checkOnActorsWay(stage: Stage, actor: string, point: { x: number; y: number }, path: KeyPath): void {
  const trip = stage.cast.actors.get(actor);
  const line = trip && "points" in trip && trip.points.flatMap(({ x, y }) => [x, y, 0]);
  const isOff = line
    ? projectOnto(line, point.x, point.y).distance > NEAR_ROUTE
    : trip && "routes" in trip && !passes(stage, trip.routes[0].item.edges, point);
  if (isOff) fail(stage, [...path, "at"], `is not on the route of "${actor}"`);
}

export function conflictOf(stage: Stage, spec: ConflictSpec, id: string, path: KeyPath): StagedConflict | undefined {
  const { speed, commit = 2, stimulus = "commit" } = spec;
  const entrant = entrantOf(stage, spec, id, path);
  const actor = typeof spec.actor === "string" ? spec.actor : id;
  checkRole(stage, stage.cast, actor, [...path, "actor"], ["driven", "walker"]);
  const point = pointAt(stage, spec.at, [...path, "at"], riderClass(stage.rider.vehicle));
  const [kind, ...others] = KINDS.filter((key) => spec[key] !== undefined);
  if (!kind || others.length > 0) return fail(stage, path, "needs either a gap, a clearance or a timeToArrival");
  if (stage.rider.route.length === 0) return failWithoutRoute(stage, path);
  if (!point) return undefined;
  if (passes(stage, stage.rider.route, point)) checkOnActorsWay(stage, actor, point, path);
  else fail(stage, [...path, "at"], "is not on the rider's route");
  return { id, actor, entrant, ...point, kind, value: spec[kind] as number, speed, commit, stimulus };
}

import type { KeyPath } from "../../../base/data/faults.ts";
import { projectOnto } from "../../../base/geometry/polyline.ts";
import { VehicleClass } from "../../../model/network/vehicle-class.ts";
import { riderClass } from "../../../model/scenario/rider.ts";
import type { Series, SeriesOrder } from "../../../model/scenario/scenario.ts";
import type { StagedConflict } from "../../../model/scenario/script.ts";
import { goesOnFoot } from "../../../model/vehicles/class-traits.ts";
import { fail, pointAt } from "../../places/places.ts";
import { colourValue } from "../../places/values.ts";
import { checkRole } from "./cast.ts";
import { type Combination, unusedFactors } from "./combinations.ts";
import type { ConflictSpec } from "./conflict-schema.ts";
import { inOrderMet, placeInSeries } from "./series.ts";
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

function checkOnActorsWay(
  stage: Stage,
  actor: string,
  point: { x: number; y: number },
  path: KeyPath,
  which: string,
): void {
  const trip = stage.cast.actors.get(actor);
  const line = trip && "points" in trip && trip.points.flatMap(({ x, y }) => [x, y, 0]);
  const isOff = line
    ? projectOnto(line, point.x, point.y).distance > NEAR_ROUTE
    : trip && "routes" in trip && !passes(stage, trip.routes[0].item.edges, point);
  if (isOff) fail(stage, path, `${which}is not on the route of "${actor}"`);
}

/** `further` is for one of a series: the metres along the rider's route by which it lies beyond `at`. */
function conflictOf(
  stage: Stage,
  spec: ConflictSpec,
  id: string,
  path: KeyPath,
  further?: number,
): StagedConflict | undefined {
  const { speed, commit = 2, stimulus = "commit" } = spec;
  const entrant = entrantOf(stage, spec, id, path);
  const actor = typeof spec.actor === "string" ? spec.actor : id;
  checkRole(stage, stage.cast, actor, [...path, "actor"], ["driven", "walker"]);
  const written = pointAt(stage, spec.at, [...path, "at"], riderClass(stage.rider.vehicle));
  const [kind, ...others] = KINDS.filter((key) => spec[key] !== undefined);
  if (!kind || others.length > 0) return fail(stage, path, "needs either a gap, a clearance or a timeToArrival");
  if (stage.rider.route.length === 0) return failWithoutRoute(stage, path);
  if (!written) return undefined;
  if (!passes(stage, stage.rider.route, written)) return fail(stage, [...path, "at"], "is not on the rider's route");
  const point = further === undefined ? written : placeInSeries(stage, written, further, id, path);
  if (!point) return undefined;
  checkOnActorsWay(stage, actor, point, further ? [...path, "series"] : [...path, "at"], further ? `"${id}" ` : "");
  return { id, actor, entrant, ...point, kind, value: spec[kind] as number, speed, commit, stimulus };
}

/** A file's conflicts as they were read. */
export interface WrittenConflicts {
  specs: ConflictSpec[];
  /** By position, for those with a `series`. */
  combinations: Map<number, Combination[]>;
  order?: SeriesOrder;
}

/** The enabled conflicts, with each series written out. `claim` takes an id for one. */
export function conflictsOf(
  stage: Stage,
  { specs, combinations, order }: WrittenConflicts,
  claim: (id: string, path: KeyPath) => string,
): { conflicts: StagedConflict[]; series: Series[] } {
  const conflicts: StagedConflict[] = [];
  const series: Series[] = [];
  for (const [index, spec] of specs.entries()) {
    const path = ["conflicts", index];
    const add = (own: ConflictSpec, id: string, further?: number): void => {
      const before = stage.faults.length;
      const conflict = conflictOf(stage, own, claim(id, path), path, further);
      if (conflict && own.enabled !== false) conflicts.push(conflict);
      // What is wrong with one of a series is mostly wrong with all that follow.
      if (stage.faults[before - 1]?.path.slice(0, 2).join() === path.join() && further) stage.faults.length = before;
    };
    const nameOf = ({ id, actor }: ConflictSpec): string =>
      id ?? (typeof actor === "string" ? actor : `conflict${index}`);
    const listed = combinations.get(index);
    if (!listed || !spec.series) {
      add(spec, nameOf(spec));
      continue;
    }
    const id = listed.every((each) => nameOf(each.spec) === nameOf(spec)) ? nameOf(spec) : `conflict${index}`;
    const met = inOrderMet(listed, id, stage.seed, order);
    for (const [place, each] of met.entries()) add(each.spec, `${id}.${place}`, place * spec.series.spacing);
    series.push({ id, conflicts: met.map(({ factors }, place) => ({ id: `${id}.${place}`, factors })) });
    for (const name of unusedFactors(listed))
      stage.warnings.add(`The factor "${name}" only repeats the conflict "${id}", in which no value is $${name}`);
  }
  return { conflicts, series };
}

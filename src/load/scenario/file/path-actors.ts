import type { KeyPath } from "../../../base/data/faults.ts";
import type { PathActor } from "../../../model/scenario/script.ts";
import { fail, type Setting } from "../../places/places.ts";
import { colourValue } from "../../places/values.ts";
import type { ActorSpec } from "./traffic-schema.ts";
import { typesNamed } from "./types.ts";

/** m/s, for a vehicle that names no speed and has no lane to take one from: 30 km/h. */
const UNHURRIED = 8.33;

export function pathActorOf(setting: Setting, spec: ActorSpec, path: KeyPath): PathActor | undefined {
  const type = typesNamed(setting, spec.type ?? "car", [...path, "type"])?.[0].item;
  for (const key of ["start", "route", "finish", "stops"] as const) {
    if (spec[key] !== undefined) fail(setting, [...path, key], "does not go with a path");
  }
  const all = (spec.path ?? []).map(([x, y]) => ({ x, y }));
  const points = all.filter(({ x, y }, at) => x !== all[at - 1]?.x || y !== all[at - 1]?.y);
  if (points.length < 2) return fail(setting, [...path, "path"], "needs two different points");
  if (!type) return undefined;
  const { id, startSpeed = 0, reacts = true, depart = setting.begin } = spec;
  const speed = spec.speed ?? Math.min(type.desiredMaxSpeed, type.maxSpeed, UNHURRIED);
  return { id, type, colour: colourValue(spec.colour), points, speed, startSpeed, reacts, depart };
}

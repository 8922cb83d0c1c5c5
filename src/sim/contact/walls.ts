import Flatbush from "flatbush";
import { defineResource } from "../../base/ecs/world.ts";
import { type Box, boxBounds, outlineBoxes, rayToBox } from "../../base/geometry/box.ts";
import type { Bounds } from "../../base/geometry/polyline.ts";
import { lerp } from "../../base/geometry/scalar.ts";
import { LEVEL_GAP } from "../../model/network/lane-finder.ts";
import { footprintBoxes, pointsOfFootprint, type SceneryObject } from "../../model/network/objects.ts";
import type { Building, Scenery } from "../../model/network/scenery.ts";
import type { Weather } from "../../model/scenario/weather.ts";
import type { World } from "../world/world.ts";

/** An upright piece of a building or of an object. */
export interface Wall {
  id: string;
  /** A building's has no width, and the building lies on its left. */
  box: Box;
  /** Metres above the world's zero. A map gives a building no height above sea level, so it has no bottom. */
  bottom: number;
  top: number;
  building?: Building;
  object?: SceneryObject;
}

export interface Spot {
  x: number;
  y: number;
  z: number;
}

/** Metres by which a road user may be above a low object's top and still meet it: across a slope, heights differ. */
const CAMBER = 0.5;

/** Metres. */
const PATCH_MARGIN = 3;

function wallsOfBuilding(building: Building): Wall[] {
  const { id, outline, height } = building;
  return outlineBoxes(outline).map((box) => ({ id, box, bottom: Number.NEGATIVE_INFINITY, top: height, building }));
}

function wallsOfObject(object: SceneryObject): Wall[] {
  const points = pointsOfFootprint(object.footprint);
  return footprintBoxes(object.footprint).map((box, at) => {
    const bottom = (points[3 * at + 2] + points[(3 * at + 5) % points.length]) / 2;
    return { id: object.id, box, bottom, top: bottom + object.height, object };
  });
}

/** Whether a wall is in the way of somebody whose wheels are at the height `z`. */
export function isOnLevel({ bottom, top, object }: Wall, z: number): boolean {
  return z > bottom - LEVEL_GAP && z < (object ? top + CAMBER : top);
}

/** Whether the line between two spots meets a box below the height `top`. */
export function passesThrough(from: Spot, to: Spot, box: Box, top: number): boolean {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const enters = rayToBox(box, from.x, from.y, dx, dy);
  if (enters >= 1) return false;
  const leaves = 1 - rayToBox(box, to.x, to.y, -dx, -dy);
  return Math.min(lerp(from.z, to.z, enters), lerp(from.z, to.z, leaves)) < top;
}

function isBetween({ box, bottom, top, building }: Wall, from: Spot, to: Spot): boolean {
  if (building) return passesThrough(from, to, box, Number.POSITIVE_INFINITY);
  return bottom < Math.max(from.z, to.z) && passesThrough(from, to, box, top);
}

/** Finds the walls of buildings and objects by place. */
export class WallIndex {
  private readonly walls: Wall[];
  private readonly bounds: Bounds[];
  private readonly tree?: Flatbush;
  /** The square that was searched last, and the walls in it. */
  private patch = { x: Number.NaN, y: Number.NaN, range: Number.NaN, found: [] as number[] };

  constructor({ buildings, objects }: Pick<Scenery, "buildings" | "objects">) {
    this.walls = [...buildings.flatMap(wallsOfBuilding), ...objects.flatMap(wallsOfObject)];
    this.bounds = this.walls.map(({ box }) => boxBounds(box));
    if (this.walls.length === 0) return;
    this.tree = new Flatbush(this.walls.length);
    for (const { minX, minY, maxX, maxY } of this.bounds) this.tree.add(minX, minY, maxX, maxY);
    this.tree.finish();
  }

  /** Every wall within `range` metres, and some a little further. */
  wallsNear(x: number, y: number, range: number): Wall[] {
    const { patch } = this;
    // A rider asks on every tick, and is nearly where they were.
    if (!(Math.max(Math.abs(x - patch.x), Math.abs(y - patch.y)) + range <= patch.range)) {
      const wider = range + PATCH_MARGIN;
      const found = this.tree?.search(x - wider, y - wider, x + wider, y + wider) ?? [];
      this.patch = { x, y, range: wider, found: found.sort((a, b) => a - b) };
    }
    const near: Wall[] = [];
    for (const at of this.patch.found) {
      const { minX, minY, maxX, maxY } = this.bounds[at];
      if (Math.max(minX - x, minY - y, x - maxX, y - maxY) <= range) near.push(this.walls[at]);
    }
    return near;
  }

  /** It is tried first, as it mostly hides the next spot too. */
  private lastHiding: Wall | undefined;

  /** Whether fog, a building, or an object that is high enough, lies between two spots. */
  hides(from: Spot, to: Spot, { visibility = Number.POSITIVE_INFINITY }: Weather = {}): boolean {
    if (Math.hypot(to.x - from.x, to.y - from.y) > visibility) return true;
    if (this.lastHiding && isBetween(this.lastHiding, from, to)) return true;
    const [west, east] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
    const near = this.tree?.search(west, Math.min(from.y, to.y), east, Math.max(from.y, to.y)) ?? [];
    const found = near.find((at) => isBetween(this.walls[at], from, to));
    if (found !== undefined) this.lastHiding = this.walls[found];
    return found !== undefined;
  }
}

export const wallIndex = defineResource((world: World) => new WallIndex(world.scenario.scenery));

export function isOutOfSight(world: World, from: Spot, to: Spot): boolean {
  return wallIndex(world).hides(from, to, world.scenario.weather);
}

import type { Bounds } from "../../../base/geometry/polyline.ts";
import type { PlacedModel } from "../../../model/network/models.ts";
import type { Detail } from "../../presets.ts";
import { type Look, MeshBuilder } from "../mesh/builder.ts";
import type { LensShape } from "../mesh/layers.ts";
import type { Spot } from "../mesh/path.ts";
import { boundsAround, clipToBounds, overlap, type Polygon } from "../mesh/polygon.ts";
import { around } from "./lookup.ts";
import type { Site } from "./site.ts";
import type { HeightField } from "./terrain.ts";

/** What lies on the ground is painted in this order and writes no depth, so that no two coats can flicker. */
export const Coat = {
  land: 0,
  apron: 1,
  shoulder: 2,
  path: 3,
  trackBed: 4,
  asphalt: 5,
  colour: 6,
  wear: 7,
  marking: 8,
  rail: 9,
  kerbFace: 10,
  pavement: 11,
  kerbTop: 12,
  shade: 13,
} as const;
export type Coat = (typeof Coat)[keyof typeof Coat];

/** `stop` is the red of a head that has no amber; `filter` is the green arrow for turning on red. */
export type Aspect = "red" | "amber" | "green" | "stop" | "filter";

/** One lamp of a signal head. */
export interface Lens extends Spot {
  radius: number;
  shape: LensShape;
  aspect: Aspect;
  /** Its place in a frame's `signals`. */
  signal: number;
}

/** A lab's own model, and the height of its lowest point. */
export interface StandingModel {
  placed: PlacedModel;
  z: number;
}

/** A square of the map while it is being built. */
export class Tile {
  readonly solid: MeshBuilder;
  readonly flat: MeshBuilder;
  readonly lenses: Lens[] = [];
  /** The heads of the street lights. */
  readonly lamps: Spot[] = [];
  readonly models: StandingModel[] = [];

  constructor(
    readonly site: Site,
    readonly bounds: Bounds,
    readonly ground: HeightField,
    readonly detail: Detail,
    /** As in a preset. */
    readonly foliage: number,
  ) {
    this.solid = new MeshBuilder(bounds.minX, bounds.minY);
    this.flat = new MeshBuilder(bounds.minX, bounds.minY);
  }

  /** Whether something that stands here is this tile's to draw. */
  owns(x: number, y: number): boolean {
    const { minX, minY, maxX, maxY } = this.bounds;
    return x >= minX && x < maxX && y >= minY && y < maxY;
  }

  /** Whether something within so many metres of here may be. A road is handed to every tile that it touches. */
  isNear(x: number, y: number, reach: number): boolean {
    return overlap(around(x, y, reach), this.bounds);
  }

  meets(polygon: Polygon, margin = 0): boolean {
    return overlap(boundsAround(polygon, margin), this.bounds);
  }

  /** Paints this tile's part of convex polygons. */
  lay(coat: Coat, polygons: readonly Polygon[], look: Look): void {
    for (const polygon of polygons) this.flat.polygon(clipToBounds(polygon, this.bounds), look, coat);
  }

  /** As `lay`, with the texture fixed to the compass, so that it runs on from one polygon to the next. */
  spread(coat: Coat, polygons: readonly Polygon[], look: Look): void {
    const bare = polygons.map((polygon) => polygon.map((corner) => corner.slice(0, 3)));
    this.lay(coat, bare, look);
  }

  /** Adds this tile's part of convex polygons to what is solid. */
  erect(polygons: readonly Polygon[], look: Look): void {
    for (const polygon of polygons) this.solid.polygon(clipToBounds(polygon, this.bounds), look);
  }
}

import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  Sphere,
  Vector3,
} from "three";
import type { Preset } from "../../presets.ts";
import type { Stage } from "../../stage.ts";
import type { Materials } from "../light/materials.ts";
import type { Site } from "../map/site.ts";
import type { Lens, StandingModel, Tile } from "../map/tile.ts";
import { type MeshData, PLACE_STRIDE, TRAIT_STRIDE } from "../mesh/builder.ts";
import type { Spot } from "../mesh/path.ts";
import { buildTile } from "./build-tile.ts";
import { coverWith, distanceTo, type Eye, keyOf, remoteness, type Square, wantedSquares } from "./tiling.ts";

export interface ShownTile {
  square: Square;
  solid: Mesh;
  flat: Mesh;
  lenses: Lens[];
  lamps: Spot[];
  models: StandingModel[];
}

/** Milliseconds of building in a frame: as a rule, while a hole is in view, and while one is close by. */
const BUDGET = { usual: 1, hole: 6, closeHole: 400 };
const CLOSE = 320;
/** Metres that the eye moves before the tiles are chosen anew. */
const REPLAN = 6;
/** Tiles kept for a rider who turns round. */
const SPARE = 16;
/** The ground's paint comes after all that is solid, and before the road users. */
const ORDER = { solid: -1000, flat: -500 };

/** Metres by which the shader spreads leaves beyond their vertices. */
const FOLIAGE_REACH = 6;

function meshOf({ places, traits, indices }: MeshData, material: Material, corner: Vector3): Mesh {
  const floats = new InterleavedBuffer(places, PLACE_STRIDE);
  const bytes = new InterleavedBuffer(traits, TRAIT_STRIDE);
  const signed = new InterleavedBuffer(new Int8Array(traits.buffer), TRAIT_STRIDE);
  const geometry = new BufferGeometry()
    .setAttribute("position", new InterleavedBufferAttribute(floats, 3, 0))
    .setAttribute("uv", new InterleavedBufferAttribute(floats, 2, 3))
    .setAttribute("normal", new InterleavedBufferAttribute(signed, 3, 0, true))
    .setAttribute("tint", new InterleavedBufferAttribute(bytes, 4, 4, true))
    .setAttribute("look", new InterleavedBufferAttribute(bytes, 4, 8))
    .setIndex(new BufferAttribute(indices, 1));
  const mesh = new Mesh(geometry, material);
  mesh.position.copy(corner);
  // A tile is flat, so its box is seen far less often than its sphere.
  const box = new Box3().setFromObject(mesh).expandByScalar(FOLIAGE_REACH);
  // Spares three.js another pass over the vertices, for an order that `renderOrder` settles anyway.
  geometry.boundingSphere = new Sphere();
  mesh.intersectsFrustum = (frustum) => frustum.intersectsBox(box);
  mesh.visible = indices.length > 0;
  mesh.receiveShadow = true;
  return mesh;
}

/** Keeps the tiles around the eye built and on the stage, and drops those left behind. */
export class TileStore {
  readonly group = new Group();
  shown: ShownTile[] = [];
  private readonly built = new Map<string, ShownTile>();
  private missing: Square[] = [];
  private holes: Square[] = [];
  private job?: { square: Square; steps: Generator<void, Tile> };
  private planned?: Eye;

  constructor(
    private readonly stage: Stage,
    private readonly site: Site,
    private readonly preset: Preset,
    private readonly materials: Materials,
  ) {}

  /** Builds for `spare` milliseconds more than usual. */
  update(eye: Eye, range: number, spare: number): void {
    this.follow(eye, range);
    const start = performance.now();
    while (this.missing.length > 0 && performance.now() - start < this.budget(eye) + spare) {
      if (this.step(this.missing[0])) this.plan(eye, range);
    }
  }

  /** Builds the missing tiles that are wanted, for so many milliseconds. True if none is left. */
  rush(eye: Eye, range: number, ms: number, isWanted: (square: Square) => boolean): boolean {
    this.follow(eye, range);
    const endMs = performance.now() + ms;
    let next = this.missing.find(isWanted);
    while (next && performance.now() < endMs) {
      if (!this.step(next)) continue;
      this.plan(eye, range);
      next = this.missing.find(isWanted);
      // The first tile brings the materials, whose shaders should be under way soon.
      if (this.built.size === 1) break;
    }
    return !next;
  }

  dispose(): void {
    for (const key of [...this.built.keys()]) this.drop(key);
    this.group.removeFromParent();
  }

  private budget(eye: Eye): number {
    if (this.holes.length === 0) return BUDGET.usual;
    return remoteness(this.holes[0], eye) < CLOSE ? BUDGET.closeHole : BUDGET.hole;
  }

  private follow(eye: Eye, range: number): void {
    const { planned } = this;
    if (!planned || Math.hypot(eye.x - planned.x, eye.y - planned.y, eye.height - planned.height) > REPLAN)
      this.plan(eye, range);
  }

  /** Goes on with the tile in hand, or else begins this one. True if it finished a tile. */
  private step(wanted: Square): boolean {
    this.job ??= { square: wanted, steps: buildTile(this.site, wanted, this.preset) };
    const { square, steps } = this.job;
    const next = steps.next();
    if (!next.done) return false;
    const { bounds, lenses, lamps, models } = next.value;
    const corner = new Vector3(bounds.minX - this.stage.origin.x, bounds.minY - this.stage.origin.y, 0);
    const solid = meshOf(next.value.solid.finish(), this.materials.solid, corner);
    const flat = meshOf(next.value.flat.finish(), this.materials.flat, corner);
    solid.customDepthMaterial = this.materials.depth;
    solid.castShadow = true;

    this.built.set(keyOf(square), { square, solid, flat, lenses, lamps, models });
    this.job = undefined;
    return true;
  }

  private plan(eye: Eye, range: number): void {
    this.planned = eye;
    const isBuilt = (square: Square): boolean => this.built.has(keyOf(square));
    const nearestFirst = (a: Square, b: Square): number => distanceTo(a, eye) - distanceTo(b, eye);
    const wanted = wantedSquares(eye, range);
    const { shown, holes } = coverWith(isBuilt, eye, range);
    this.missing = wanted.filter((square) => !isBuilt(square));
    this.holes = holes.sort((a, b) => remoteness(a, eye) - remoteness(b, eye));
    const { job } = this;
    if (job && !this.missing.some((square) => keyOf(square) === keyOf(job.square))) this.job = undefined;
    this.shown = shown.sort(nearestFirst).flatMap((square) => this.built.get(keyOf(square)) ?? []);
    this.group.clear();
    for (const [rank, { solid, flat }] of this.shown.entries()) {
      solid.renderOrder = ORDER.solid + rank;
      flat.renderOrder = ORDER.flat - rank;
      this.group.add(solid, flat);
    }
    const needed = new Set([...wanted, ...shown].map(keyOf));
    const spares = [...this.built.values()].map(({ square }) => square).filter((square) => !needed.has(keyOf(square)));
    for (const square of spares.sort(nearestFirst).slice(SPARE)) this.drop(keyOf(square));
  }

  private drop(key: string): void {
    this.built.get(key)?.solid.geometry.dispose();
    this.built.get(key)?.flat.geometry.dispose();
    this.built.delete(key);
  }
}

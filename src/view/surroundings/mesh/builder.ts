import type { Corner, Polygon } from "./polygon.ts";

/** How the shader treats a surface. `blank` takes only the outline of its texture, as the back of a sign does. */
export const Finish = { matt: 0, facade: 1, foliage: 2, ground: 3, water: 4, reflective: 5, blank: 6 } as const;
export type Finish = (typeof Finish)[keyof typeof Finish];

export interface Look {
  /** A layer of the texture array. */
  texture: number;
  /** sRGB, multiplied with the texture. */
  colour: number;
  /** Units of u and v for one repeat of the texture. Corners without u and v take them from x and y. */
  period?: number;
  opacity?: number;
  finish?: Finish;
  /** For a façade: the texture of the wall around its openings, and a number from 0 to 255 that varies them. */
  wall?: number;
  variant?: number;
}

/** Positions are relative to the builder's origin. */
export interface MeshData {
  /** x, y, z, u, v. */
  places: Float32Array;
  /** Normal and padding; colour and opacity; texture, finish, wall or foliage radius, variant. */
  traits: Uint8Array;
  indices: Uint32Array;
}

export const PLACE_STRIDE = 5;
export const TRAIT_STRIDE = 12;
export const FOLIAGE_STEPS_PER_METRE = 20;
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** Gives a quad's corners the whole of a texture, or `across` by `up` repeats of it. */
export function textured(quad: Polygon, across = 1, up = 1, u = 0, v = 0): Polygon {
  return quad.map((point, at) => [point[0], point[1], point[2], u + SQUARE[at][0] * across, v + SQUARE[at][1] * up]);
}

function normalOf(polygon: Polygon): Corner {
  let x = 0;
  let y = 0;
  let z = 0;
  const o = polygon[0];
  for (let at = 2; at < polygon.length; at++) {
    const a = polygon[at - 1];
    const b = polygon[at];
    x += (a[1] - o[1]) * (b[2] - o[2]) - (a[2] - o[2]) * (b[1] - o[1]);
    y += (a[2] - o[2]) * (b[0] - o[0]) - (a[0] - o[0]) * (b[2] - o[2]);
    z += (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0]);
  }
  return [x, y, z];
}

/** Collects polygons of any look into one mesh, so that they take one draw call. */
export class MeshBuilder {
  private places = new Float32Array(1024 * PLACE_STRIDE);
  private traits = new Uint8Array(1024 * TRAIT_STRIDE);
  private count = 0;
  private readonly indicesByOrder: number[][] = [];

  constructor(
    private readonly originX: number,
    private readonly originY: number,
  ) {}

  /** Convex, and counter-clockwise seen from its front. A higher `order` is drawn later. */
  polygon(polygon: Polygon, look: Look, order = 0, normals?: Polygon): void {
    if (polygon.length < 3) return;
    const normal = normalOf(polygon);
    if (Math.abs(normal[0]) + Math.abs(normal[1]) + Math.abs(normal[2]) < 1e-6) return;
    for (let at = 0; at < polygon.length; at++) this.vertex(polygon[at], normals?.[at] ?? normal, look, look.wall ?? 0);
    this.fan(polygon.length, order);
  }

  polygons(polygons: readonly Polygon[], look: Look): void {
    for (const polygon of polygons) this.polygon(polygon, look);
  }

  /** Seen from both sides. */
  sheet(polygon: Polygon, look: Look): void {
    this.polygons([polygon, polygon.toReversed()], look);
  }

  /** A square that the shader spreads around `centre` to face the camera, lit as if it faced `normal`. */
  clump(centre: Corner, radius: number, normal: Corner, look: Look): void {
    const size = Math.min(255, radius * FOLIAGE_STEPS_PER_METRE);
    for (const uv of SQUARE) this.vertex([centre[0], centre[1], centre[2], uv[0], uv[1]], normal, look, size);
    this.fan(4, 0);
  }

  finish(): MeshData {
    const lists = this.indicesByOrder.filter(Boolean);
    const indices = new Uint32Array(lists.reduce((sum, list) => sum + list.length, 0));
    let at = 0;
    for (const list of lists) {
      indices.set(list, at);
      at += list.length;
    }
    const places = this.places.slice(0, this.count * PLACE_STRIDE);
    return { places, traits: this.traits.slice(0, this.count * TRAIT_STRIDE), indices };
  }

  private fan(corners: number, order: number): void {
    this.indicesByOrder[order] ??= [];
    const first = this.count - corners;
    for (let at = 2; at < corners; at++) this.indicesByOrder[order].push(first, first + at - 1, first + at);
  }

  private vertex(corner: Corner, normal: Corner, look: Look, extra: number): void {
    if (this.count * PLACE_STRIDE === this.places.length) this.grow();
    const { places, traits } = this;
    const place = this.count * PLACE_STRIDE;
    const trait = this.count++ * TRAIT_STRIDE;
    const period = look.period ?? 1;
    places[place] = corner[0] - this.originX;
    places[place + 1] = corner[1] - this.originY;
    places[place + 2] = corner[2];
    places[place + 3] = (corner.length > 3 ? corner[3] : places[place]) / period;
    places[place + 4] = (corner.length > 3 ? corner[4] : places[place + 1]) / period;
    const scale = 127 / Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (let axis = 0; axis < 3; axis++) {
      traits[trait + axis] = Math.round(normal[axis] * scale);
      traits[trait + 4 + axis] = look.colour >> (16 - 8 * axis);
    }
    traits[trait + 7] = 255 * (look.opacity ?? 1);
    traits[trait + 8] = look.texture;
    traits[trait + 9] = look.finish ?? Finish.matt;
    traits[trait + 10] = extra;
    traits[trait + 11] = look.variant ?? 0;
  }

  private grow(): void {
    const { places, traits } = this;
    this.places = new Float32Array(places.length * 2);
    this.traits = new Uint8Array(traits.length * 2);
    this.places.set(places);
    this.traits.set(traits);
  }
}

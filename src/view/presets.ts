import type { Quality } from "./stage.ts";

/** How much of the map a tile shows. Each level has all that the one before it has. */
export const Detail = { outline: 0, street: 1, furnished: 2, ornate: 3 } as const;
export type Detail = (typeof Detail)[keyof typeof Detail];

export interface Preset {
  /** Metres from a camera in the street at which haze hides everything. */
  range: number;
  /** Scales the distances at which smaller tiles take over. */
  acuity: number;
  /** For the smallest, middle and largest tiles. */
  details: readonly [Detail, Detail, Detail];
  /** Metres between terrain heights, for the same tiles. */
  terrainSteps: readonly [number, number, number];
  /** Share of the leaf clumps and forest trees that is drawn. */
  foliage: number;
  /** Pixels along a texture's side. */
  textureSize: number;
  anisotropy: number;
  /** Rooms behind windows, mottled surfaces and smooth cut-outs. */
  richShading: boolean;
  /** Pixels and metres along the shadow map's side. */
  shadow?: { size: number; span: number };
}

export const PRESETS: Record<Quality, Preset> = {
  low: {
    range: 340,
    acuity: 0.55,
    details: [Detail.furnished, Detail.street, Detail.outline],
    terrainSteps: [8, 16, 32],
    foliage: 0.3,
    textureSize: 128,
    anisotropy: 1,
    richShading: false,
  },
  medium: {
    range: 750,
    acuity: 0.8,
    details: [Detail.ornate, Detail.furnished, Detail.street],
    terrainSteps: [4, 8, 16],
    foliage: 0.6,
    textureSize: 256,
    anisotropy: 4,
    richShading: true,
    shadow: { size: 2048, span: 150 },
  },
  high: {
    range: 1100,
    acuity: 1,
    details: [Detail.ornate, Detail.furnished, Detail.street],
    terrainSteps: [4, 8, 16],
    foliage: 1,
    textureSize: 256,
    anisotropy: 8,
    richShading: true,
    shadow: { size: 4096, span: 220 },
  },
};

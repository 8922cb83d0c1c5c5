import { SIGN_KINDS } from "../../../model/network/scenery.ts";

export const SURFACE_TEXTURES = [
  "plain",
  "noise",
  "asphalt",
  "wear",
  "slabs",
  "setts",
  "kerbstone",
  "grass",
  "furrows",
  "gravel",
  "sleepers",
  "paint",
  "shade",
  "manhole",
  "bicycleMark",
  "busMark",
] as const;
export const BUILDING_TEXTURES = [
  "plaster",
  "brick",
  "roofTiles",
  "casement",
  "shuttered",
  "corniced",
  "ribbon",
  "lancet",
  "door",
  "shopfront",
  "garageDoor",
  "shopNames",
  "awning",
  "railing",
] as const;
export const PLANT_TEXTURES = ["bark", "leaves", "needles", "hedge"] as const;
const SIGN_TEXTURES = [...SIGN_KINDS, "busStop", "zebraCrossing", "roundabout", "roundaboutClockwise"] as const;
export const LENS_TEXTURES = ["round", "l", "s", "r", "ls", "sr", "standing", "walking", "bicycle"] as const;
export const TEXTURE_NAMES = [
  ...SURFACE_TEXTURES,
  ...BUILDING_TEXTURES,
  ...PLANT_TEXTURES,
  ...SIGN_TEXTURES,
  ...LENS_TEXTURES,
] as const;

export type TextureName = (typeof TEXTURE_NAMES)[number];
export type SignFace = (typeof SIGN_TEXTURES)[number];
export type LensShape = (typeof LENS_TEXTURES)[number];

/** Each picture's layer in the one texture array. */
export const Texture = Object.fromEntries(TEXTURE_NAMES.map((name, layer) => [name, layer])) as Readonly<
  Record<TextureName, number>
>;

export const SHOP_NAMES = [
  "BAKERY",
  "Café Linde",
  "PHARMACY",
  "Books",
  "CYCLES",
  "Trattoria",
  "FLOWERS",
  "Market",
] as const;

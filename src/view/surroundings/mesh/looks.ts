import type { Look } from "./builder.ts";
import { Texture } from "./layers.ts";
import { plain } from "./solids.ts";

// A period divides the smallest tile's side, so that a texture runs on into the next tile.
export const ASPHALT: Look = { texture: Texture.asphalt, colour: 0x8c8988, period: 3 };
export const CYCLEWAY: Look = { texture: Texture.asphalt, colour: 0xc47a6a, period: 3 };
export const SLABS: Look = { texture: Texture.slabs, colour: 0xbab2a6, period: 2 };
export const SETTS: Look = { texture: Texture.setts, colour: 0x9d9890, period: 2 };
export const KERBSTONE: Look = { texture: Texture.kerbstone, colour: 0xcbc8c0 };
export const GRAVEL: Look = { texture: Texture.gravel, colour: 0xa89c86, period: 2 };
export const GRASS: Look = { texture: Texture.grass, colour: 0x82925a, period: 4 };
export const PAINT: Look = { texture: Texture.paint, colour: 0xe9e7e0, period: 2 };
export const CONCRETE: Look = { texture: Texture.plaster, colour: 0xb9b5ac, period: 3 };
export const STEEL: Look = plain(0x8d9296);
export const IRON: Look = plain(0x4a5452);

import type { Random } from "../../../base/random.ts";
import type { Building } from "../../../model/network/scenery.ts";
import { pick } from "../map/chance.ts";
import { Finish, type Look } from "../mesh/builder.ts";
import { Texture } from "../mesh/layers.ts";
import { shaded } from "../mesh/solids.ts";

export type BuildingKind = "shed" | "house" | "block" | "hall" | "church";

export interface Style {
  /** The bare wall. */
  wall: Look;
  /** A bay of an upper storey. */
  windows: Look;
  /** Metres. */
  bay: number;
  roof: Look;
  hasShops: boolean;
}

const PLASTER = [
  0xf0e4c8, 0xe9cf98, 0xf2ece0, 0xdfb08c, 0xd9d5c8, 0xe6c27c, 0xc9d2bd, 0xe8c4b0, 0xbfcbd0, 0xf4e9d6, 0xd49a7c,
];
const BRICK = [0xb97d68, 0xa87360, 0xcaaa88];
const PANELS = [0xdcdad4, 0xc4c8ca, 0xd8cfbe];
const ROOFS = [0xb8735a, 0xa96a55, 0xc08566, 0x926555, 0x74767c, 0x66686e];

const TRADE = /commercial|retail|shop/;

export function kindOf({ type, levels, height }: Building, area: number): BuildingKind {
  if (/church|chapel|cathedral|tower/.test(type)) return "church";
  if (/garage|shed|carport|hut|roof|container/.test(type) || area < 28 || height < 2.8) return "shed";
  if (/industrial|warehouse|office|supermarket|hangar|mall/.test(type) || (area > 900 && levels <= 2)) return "hall";
  return levels <= 2 && area < 300 && !TRADE.test(type) ? "house" : "block";
}

export function styleOf(random: Random, kind: BuildingKind, type: string): Style {
  const isBrick = kind === "church" || (kind !== "hall" && random() < 0.2);
  const texture = isBrick ? Texture.brick : Texture.plaster;
  const colour = shaded(pick(random, kind === "hall" ? PANELS : isBrick ? BRICK : PLASTER), 0.93 + random() * 0.07);
  const openings = {
    shed: [Texture.garageDoor],
    house: [Texture.casement, Texture.casement, Texture.shuttered],
    block: [Texture.casement, Texture.corniced, Texture.corniced, Texture.shuttered],
    hall: [Texture.ribbon],
    church: [Texture.lancet],
  };
  return {
    wall: { texture, colour, period: 3 },
    windows: {
      texture: pick(random, openings[kind]),
      colour,
      wall: texture,
      finish: Finish.facade,
      variant: random() * 255,
    },
    bay: kind === "hall" || kind === "church" ? 4.5 : 2.7 + random() * 0.7,
    roof: { texture: Texture.roofTiles, colour: pick(random, ROOFS), period: 3 },
    hasShops: kind === "block" && random() < (TRADE.test(type) ? 1 : 0.35),
  };
}

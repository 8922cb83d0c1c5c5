export interface Outfit {
  top: number;
  trousers: number;
  skin: number;
  hair: number;
  shoes: number;
  helmet?: number;
  cap?: number;
  satchel?: number;
  /** With short sleeves to match. */
  hasShorts?: boolean;
  hasLongHair: boolean;
  hasBackpack: boolean;
  /** The rider's own hands are part of the handlebar, and the own head must not get in a headset's way. */
  without?: { hands: boolean; head: boolean };
}

const SKINS = [0xe8bb9a, 0xd9a47f, 0xf0c9ac, 0xa9714b, 0x6f4630, 0xdfb08c];
const HAIR = [0x2a1d15, 0x4d3320, 0xb48c4e, 0x151313, 0x8f8c88, 0x6e3a1c, 0x35261a];
const TROUSERS = [0x2b3a55, 0x22252b, 0x43597a, 0x6b6050, 0x3a3d42];
const JACKETS = [0x2f5f8f, 0xb5402f, 0x3d6b4a, 0xd9b13b, 0x33363c, 0x7a4f8a, 0xc9c5bb];
const HELMETS = [0xf0b429, 0x24272c, 0xc8372d, 0x2f6fb0, 0xe8e8e4];

const CHILDRENS_HAIR = [0x4d3320, 0xc9a25a, 0x1d1713, 0x8a4a20];
const CHILDRENS_TROUSERS = [0x35599c, 0x2d6b57, 0x8c2f3c, 0x4b78a8];
const CHILDRENS_THINGS = [0xf07818, 0x1f6fd0, 0xd82c58, 0x62b52f, 0x8448c0];

const pick = (variety: number, colours: number[], shift: number): number =>
  colours[(variety >>> shift) % colours.length];

export const jacketOf = (variety: number): number => pick(variety, JACKETS, 11);

/** The same person for the same `variety`, which is any whole number. */
export function outfitOf(variety: number, top: number, hasHelmet = false): Outfit {
  return {
    top,
    trousers: pick(variety, TROUSERS, 3),
    skin: pick(variety, SKINS, 6),
    hair: pick(variety, HAIR, 9),
    shoes: 0x2a2a2e,
    helmet: hasHelmet ? pick(variety, HELMETS, 12) : undefined,
    hasLongHair: (variety >>> 2) % 5 > 2,
    hasBackpack: (variety >>> 14) % 4 === 1,
  };
}

/** On the way to school. */
export function childsOutfitOf(variety: number, top: number): Outfit {
  return {
    ...outfitOf(variety, top),
    trousers: pick(variety, CHILDRENS_TROUSERS, 3),
    hair: pick(variety, CHILDRENS_HAIR, 9),
    shoes: pick(variety, CHILDRENS_THINGS, 5),
    cap: variety % 2 === 0 ? pick(variety, CHILDRENS_THINGS, 12) : undefined,
    satchel: pick(variety, CHILDRENS_THINGS, 14),
    hasShorts: (variety >>> 1) % 3 > 0,
    hasBackpack: false,
  };
}

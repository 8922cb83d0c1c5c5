export interface Outfit {
  top: number;
  trousers: number;
  skin: number;
  hair: number;
  helmet?: number;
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

export const jacketOf = (variety: number): number => JACKETS[(variety >>> 11) % JACKETS.length];

/** The same person for the same `variety`, which is any whole number. */
export function outfitOf(variety: number, top: number, hasHelmet = false): Outfit {
  const pick = (colours: number[], shift: number): number => colours[(variety >>> shift) % colours.length];
  return {
    top,
    trousers: pick(TROUSERS, 3),
    skin: pick(SKINS, 6),
    hair: pick(HAIR, 9),
    helmet: hasHelmet ? pick(HELMETS, 12) : undefined,
    hasLongHair: (variety >>> 2) % 5 > 2,
    hasBackpack: (variety >>> 14) % 4 === 1,
  };
}

import { Color } from "three";

/** The linear value of each sRGB level. */
export const LINEAR = Float32Array.from({ length: 256 }, (_, level) => new Color(level).b);

/** What an instance switches on. A face reacts to the flags in its finish. */
export const Switch = {
  head: 1,
  tail: 2,
  brake: 4,
  left: 8,
  right: 16,
  reverse: 32,
  cabin: 64,
  leftDoorway: 128,
  rightDoorway: 256,
  /** The body has an inside, so its windows clear. */
  hollow: 512,
  /** The instance only casts its shadow. */
  unseen: 1024,
} as const;

/** How a face looks. */
export interface Finish {
  /** 0xRRGGBB. */
  colour: number;
  /** Whether the instance's own colour multiplies it. */
  painted?: boolean;
  /** 0 matt to 1 mirror-smooth. */
  gloss?: number;
  /** `Switch` flags. */
  switches?: number;
}

export const PAINT: Finish = { colour: 0xffffff, painted: true, gloss: 0.85 };
export const DARK_PAINT: Finish = { colour: 0x707070, painted: true, gloss: 0.3 };
export const CLOTH: Finish = { colour: 0xffffff, painted: true };
export const GLASS: Finish = { colour: 0x2b3843, gloss: 1 };
export const LIT_GLASS: Finish = { ...GLASS, switches: Switch.cabin };
export const BLACK: Finish = { colour: 0x0c0c0e };
export const PLASTIC: Finish = { colour: 0x26282c, gloss: 0.25 };
export const RUBBER: Finish = { colour: 0x1d1d1f, gloss: 0.1 };
export const TRIM: Finish = { colour: 0x4a4c52, gloss: 0.1 };
export const UPHOLSTERY: Finish = { colour: 0x62656c };
export const METAL: Finish = { colour: 0xb4b9c0, gloss: 0.7 };
export const WHITE: Finish = { colour: 0xe6e7e4, gloss: 0.4 };
export const GREY: Finish = { colour: 0x8d9298, gloss: 0.3 };
export const PLYWOOD: Finish = { colour: 0xb98c55, gloss: 0.2 };
export const HEAD_LAMP: Finish = { colour: 0xcfd6dc, gloss: 0.9, switches: Switch.head };
export const SMOKED_LAMP: Finish = { colour: 0x565a5c, gloss: 1, switches: Switch.head };
export const TAIL_LAMP: Finish = { colour: 0x74090b, gloss: 0.8, switches: Switch.tail | Switch.brake };
export const BRAKE_LAMP: Finish = { colour: 0x4a0607, gloss: 0.8, switches: Switch.brake };
export const REVERSE_LAMP: Finish = { colour: 0x9a9a9a, gloss: 0.8, switches: Switch.reverse };
export const DISPLAY: Finish = { colour: 0xd98a12, switches: Switch.head };
/** A lamp that is painted shines in the instance's colour. Nearly black by itself, it shows just that in any light. */
export const LIGHT_BAND: Finish = { colour: 0x010101, painted: true, switches: Switch.head };

/** `side` is 1 for the left and -1 for the right. */
export function indicator(side: number): Finish {
  return { colour: 0x8f4a08, gloss: 0.8, switches: side > 0 ? Switch.left : Switch.right };
}

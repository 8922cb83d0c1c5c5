import type { Random } from "../../../base/random.ts";

/**
 * Random numbers that belong to a place, so that it looks the same whichever tile draws it and whenever.
 * Thousands start for each tile, which is too many for `randomStream`.
 */
export function chanceAt(seed: number, x: number, y: number): Random {
  let state =
    Math.imul(seed + 1, 0x2c1b3c6d) ^
    Math.imul(Math.round(x * 4), 0x297a2d39) ^
    Math.imul(Math.round(y * 4), 0x632be5ab);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  };
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[Math.floor(random() * items.length)];
}

import { type Box, reachAlong } from "./box.ts";

/** When a moving box first touches another, and the unit vector across the contact, from the first to the second. */
export interface Touch {
  time: number;
  x: number;
  y: number;
}

/** When `a`, moving at a steady velocity without turning, reaches `b`: 0 if they overlap, undefined if it never does. */
export function firstTouch(a: Box, velocityX: number, velocityY: number, b: Box): Touch | undefined {
  let enters = Number.NEGATIVE_INFINITY;
  let leaves = Number.POSITIVE_INFINITY;
  let { cos: acrossX, sin: acrossY } = a;
  for (let axis = 0; axis < 4; axis++) {
    const { cos, sin } = axis < 2 ? a : b;
    const x = axis % 2 === 0 ? cos : -sin;
    const y = axis % 2 === 0 ? sin : cos;
    const offset = (b.x - a.x) * x + (b.y - a.y) * y;
    const reach = reachAlong(a, x, y) + reachAlong(b, x, y);
    const rate = velocityX * x + velocityY * y;
    if (rate === 0 && Math.abs(offset) > reach) return undefined;
    if (rate === 0) continue;
    const sign = Math.sign(rate);
    const from = (offset - sign * reach) / rate;
    leaves = Math.min(leaves, (offset + sign * reach) / rate);
    if (from <= enters) continue;
    enters = from;
    acrossX = sign * x;
    acrossY = sign * y;
  }
  return enters <= leaves && leaves >= 0 ? { time: Math.max(0, enters), x: acrossX, y: acrossY } : undefined;
}

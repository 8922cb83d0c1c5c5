export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Several times faster than `Math.hypot`. */
export function norm(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

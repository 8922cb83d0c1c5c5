/** x and y, and whatever else varies evenly along a side. */
type Corner = readonly number[];

export function between(a: Corner, b: Corner, share: number): Corner {
  return a.map((value, axis) => value + (b[axis] - value) * share);
}

/** The part of a polygon where a linear function is not negative. If that falls apart, sides along the cut join the pieces. */
export function clip(polygon: readonly Corner[], inside: (corner: Corner) => number): readonly Corner[] {
  const kept: Corner[] = [];
  let from = polygon.length > 0 ? inside(polygon[0]) : 0;
  for (let at = 0; at < polygon.length; at++) {
    const next = polygon[(at + 1) % polygon.length];
    const to = inside(next);
    if (from >= 0) kept.push(polygon[at]);
    if (from * to < 0) kept.push(between(polygon[at], next, from / (from - to)));
    from = to;
  }
  return kept;
}

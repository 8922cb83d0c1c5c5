/**
 * Williams' design: over all rows, each of `count` conditions stands equally often in each place, and follows each
 * other equally often. An odd count needs the mirrored rows too.
 */
export function balancedLatinSquare(count: number): number[][] {
  const first = Array.from({ length: count }, (_, place) => (place % 2 ? (place + 1) / 2 : count - place / 2));
  const rows = first.map((_, shift) => first.map((condition) => (condition + shift) % count));
  return count % 2 === 0 || count === 1 ? rows : [...rows, ...rows.map((row) => row.toReversed())];
}

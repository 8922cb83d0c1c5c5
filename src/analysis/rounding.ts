/** Millimetres and milliseconds: further digits are below what a recording can tell. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}

export function withRoundedNumbers<Fields extends object>(fields: Fields): Fields {
  const entries = Object.entries(fields).map(([key, value]) => [
    key,
    typeof value === "number" ? rounded(value) : value,
  ]);
  return Object.fromEntries(entries);
}

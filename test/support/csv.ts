import { readFileSync } from "node:fs";
import { join } from "node:path";

/** An object for each row after the first, as RFC 4180 reads them. */
export function parseCsv(text) {
  const lines = [[]];
  for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^,"\n]*))(,|\n)/gy)) {
    lines.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === "\n") lines.push([]);
  }
  const [names, ...rows] = lines.slice(0, -1);
  if (rows.some(({ length }) => length !== names.length)) throw new Error("The rows differ in length");
  return rows.map((cells) => Object.fromEntries(names.map((name, column) => [name, cells[column]])));
}

export const readCsv = (...path) => parseCsv(readFileSync(join(...path), "utf8"));

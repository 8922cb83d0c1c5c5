import { isScalar, isSeq, type Scalar, visit } from "yaml";
import { describePlace } from "../files/input-error.ts";
import type { Warnings } from "../files/warnings.ts";
import type { DataFile } from "./data-file.ts";

// [130,5, 0] is three numbers. Where only two are taken that is refused; these keys take three, so it would pass.

/** Those that hold a list of points, and those that hold one. */
const LIST_KEY = "points";
const POINT_KEYS = new Set<unknown>(["position", "rotation", "ego_xy"]);

function tripleOf(node: unknown): Scalar[] | undefined {
  return isSeq(node) && node.items.length === 3 && node.items.every(isScalar) ? node.items : undefined;
}

/** The point that was probably meant, if a comma of this one looks like a decimal comma. */
function meantBy(triple: Scalar[], isAmongFlatPoints: boolean, isOnlyHeightZero: boolean): string | undefined {
  const texts = triple.map(({ source }) => source ?? "");
  const isTight = (comma: number): boolean => triple[comma + 1].range?.[0] === (triple[comma].range?.[1] ?? 0) + 1;
  const isSuspect = (comma: number): boolean =>
    isTight(comma) ? !isTight(1 - comma) || isAmongFlatPoints : !isTight(1 - comma) && isOnlyHeightZero;
  const comma = [0, 1].find((at) => /^[-+]?\d+$/.test(texts[at]) && /^\d+$/.test(texts[at + 1]) && isSuspect(at));
  if (comma === undefined) return undefined;
  return `[${texts.toSpliced(comma, 2, `${texts[comma]}.${texts[comma + 1]}`).join(", ")}]`;
}

/** Warns of points whose spacing, or whose needless height, suggests a decimal comma. They are read as written. */
export function warnOfDecimalCommas(file: DataFile, warnings: Warnings): void {
  const check = (points: unknown[]): void => {
    const triples = points.map(tripleOf).filter((triple) => triple !== undefined);
    const isAmongFlatPoints = triples.length < points.length;
    const isOnlyHeightZero = isAmongFlatPoints && triples.every((triple) => triple[2].value === 0);
    for (const triple of triples) {
      const meant = meantBy(triple, isAmongFlatPoints, isOnlyHeightZero);
      if (!meant) continue;
      const place = describePlace(file.placeAt(triple[0].range?.[0] ?? 0));
      const read = `[${triple.map(({ source }) => source).join(", ")}]`;
      warnings.add(`${place}: this is read as three numbers, ${read}. If it has a decimal comma, write ${meant}`);
    }
  };
  visit(file.document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || !isSeq(value)) return;
      if (key.value === LIST_KEY) check(value.items);
      else if (POINT_KEYS.has(key.value)) check([value]);
    },
  });
}

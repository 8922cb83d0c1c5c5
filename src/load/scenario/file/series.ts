import { shuffler } from "d3-array";
import type { KeyPath } from "../../../base/data/faults.ts";
import { balancedLatinSquare } from "../../../base/latin-square.ts";
import { randomStream } from "../../../base/random.ts";
import type { SeriesOrder } from "../../../model/scenario/scenario.ts";
import type { StagedConflict } from "../../../model/scenario/script.ts";
import { fail } from "../../places/places.ts";
import type { Combination } from "./combinations.ts";
import { firstPass } from "./route-line.ts";
import type { Stage } from "./stage.ts";

/** Metres along the route within which a place is the one that was meant, and not an earlier pass of it. */
const SAME_PASS = 10;

/** The combinations in the order in which the rider meets them. */
export function inOrderMet(combinations: Combination[], id: string, seed: number, order?: SeriesOrder): Combination[] {
  const drawn = shuffler(randomStream(order?.seed ?? seed, `order of the series ${id}`))([...combinations]);
  if (!order) return drawn;
  const square = balancedLatinSquare(drawn.length);
  return square[order.row % square.length].map((index) => drawn[index]);
}

/** The place that is `metres` further along the rider's route than `first`, and as far to the side of it. */
export function placeInSeries(
  stage: Stage,
  first: Pick<StagedConflict, "x" | "y">,
  metres: number,
  id: string,
  path: KeyPath,
): Pick<StagedConflict, "x" | "y"> | undefined {
  const { line } = stage;
  if (!line) return undefined;
  const { along, lateral } = firstPass(line.path, first);
  const beyond = along + metres - line.finish;
  const refuse = (problem: string): undefined => fail(stage, [...path, "series"], `"${id}" would lie ${problem}`);
  if (along + metres < line.start) return refuse("before the rider's start");
  if (beyond > 0) {
    const remedy = "lengthen the route, begin sooner, or use a smaller spacing or fewer values";
    return refuse(`${Math.ceil(beyond)} m beyond the rider's finish; ${remedy}`);
  }
  if (metres === 0) return first;
  const { x, y } = line.path.at(along + metres, lateral);
  const isFirstPass = Math.abs(firstPass(line.path, { x, y }).along - along - metres) < SAME_PASS;
  return isFirstPass ? { x, y } : refuse("where the rider's route has passed before");
}

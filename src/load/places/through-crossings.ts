import type { KeyPath } from "../../base/data/faults.ts";
import type { Traveller } from "../../model/demand/router.ts";
import { NONE } from "../../model/network/network.ts";
import type { Passage } from "../roads/locate.ts";
import { type Journey, type LanePlace, type Setting, warnIfMoved } from "./places.ts";

/**
 * Unlike traffic, a rider can start and finish inside a crossing. This lengthens the journey to take in the whole way
 * through it. An end keeps its `passage` if it can stay there, and else is left at the mouth with a warning.
 */
export function throughCrossings(setting: Setting, journey: Journey, path: KeyPath, rider: Traveller): Journey {
  const edges = [...journey.edges];
  const isOpen = ({ from, to }: Passage): boolean =>
    from !== NONE && to !== NONE && setting.router.connects([from, to], rider);
  const atMouth = (place: LanePlace, key: string, passage: Passage): LanePlace => {
    const reason = isOpen(passage) ? "where the route takes another road" : "and its road does not lead through that";
    warnIfMoved(setting, place, [...path, key], reason);
    return { ...place, passage: undefined };
  };
  let { start, finish } = journey;
  const [leaving, reaching] = [start?.passage, finish?.passage];
  if (leaving?.laneIsOn === "to" && isOpen(leaving)) edges.unshift(leaving.from);
  if (reaching?.laneIsOn === "from" && isOpen(reaching)) edges.push(reaching.to);
  // A free ride has one edge, and goes on wherever the rider likes.
  if (start && leaving && !(isOpen(leaving) && (edges[1] ?? leaving.to) === leaving.to)) {
    start = atMouth(start, "start", leaving);
  }
  if (finish && reaching && !(isOpen(reaching) && edges.at(-2) === reaching.from)) {
    finish = atMouth(finish, "finish", reaching);
  }
  return { edges, start, finish };
}

import type { LaneIndex, Network } from "../../model/network/network.ts";
import { chooseLane, type LaneChoice } from "./locate.ts";

/** A place on a lane as a scenario file takes it. Undefined for a lane that no file can name, as inside a crossing. */
export function writtenPlace(network: Network, lane: LaneIndex, position: number): string | undefined {
  const { edge: index, length } = network.lanes[lane];
  const edge = network.edges[index];
  const choices: LaneChoice[] = [...edge.lanes.keys(), "parking", "pavement", "bike"];
  const choice = choices.find((candidate) => chooseLane(network, edge, candidate) === lane);
  if (edge.kind !== "road" || choice === undefined) return undefined;
  const distance = Math.min(Math.round(position * 10), Math.floor(length * 10)) / 10;
  // Without quotes, an id such as 1.0 would be read as a number.
  return `{ road: ${JSON.stringify(edge.id)}, distance: ${distance}, lane: ${choice} }`;
}

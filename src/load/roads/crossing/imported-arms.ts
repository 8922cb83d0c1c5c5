import { DEGREE, wrapAngle } from "../../../base/geometry/angles.ts";
import type { EdgeIndex, JunctionIndex, Network } from "../../../model/network/network.ts";
import { endOf, startOf, turnedRound } from "../layout/curve.ts";
import type { Arm } from "./crossing.ts";

/** A road in and a road out that point the same way within this are the two halves of one street. */
const SAME_STREET = 30 * DEGREE;

/** The connected roads of a SUMO junction, each named after its incoming edge. */
export function importedArms(
  { edges, lanes }: Network,
  junction: JunctionIndex,
  touching: readonly EdgeIndex[],
): Arm[] {
  const innermost = (edge: EdgeIndex): readonly number[] =>
    lanes[edges[edge].lanes[edges[edge].lanes.length - 1]].shape;
  const armOf = (edge: EdgeIndex, heading: number): Arm => {
    const { id, name, priority } = edges[edge];
    return { name: id, road: name, heading, priority, incoming: [], outgoing: [] };
  };
  const arms = touching
    .filter((edge) => edges[edge].to === junction)
    .map((edge) => ({ ...armOf(edge, turnedRound(endOf(innermost(edge))).heading), incoming: [edge] }));
  const leaving = touching
    .filter((edge) => edges[edge].from === junction)
    .map((edge) => ({ edge, heading: startOf(innermost(edge)).heading }));
  const pairs = leaving
    .flatMap(({ edge, heading }) =>
      arms.map((arm) => ({ edge, arm, angle: Math.abs(wrapAngle(arm.heading - heading)) })),
    )
    .map((pair) => ({ ...pair, isReverse: edges[pair.arm.incoming[0]].from === edges[pair.edge].to }))
    .filter(({ angle, isReverse }) => angle < SAME_STREET * (isReverse ? 3 : 1))
    .sort((a, b) => Number(b.isReverse) - Number(a.isReverse) || a.angle - b.angle);
  const paired = new Set<EdgeIndex>();
  for (const { edge, arm } of pairs) {
    if (paired.has(edge) || arm.outgoing.length > 0) continue;
    arm.outgoing.push(edge);
    paired.add(edge);
  }
  const oneWayOut = leaving.filter(({ edge }) => !paired.has(edge));
  return [...arms, ...oneWayOut.map(({ edge, heading }) => ({ ...armOf(edge, heading), outgoing: [edge] }))];
}

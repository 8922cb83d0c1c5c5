import type { EdgeIndex, Link, Network } from "../../../model/network/network.ts";
import type { Sign, SignKind } from "../../../model/network/scenery.ts";
import { signBeside } from "./road-signs.ts";

/** Metres before the stop line, so that there is time to react. */
const NOTICE = 18;

const ARROWS: Record<string, SignKind> = { s: "nextTurnStraight", l: "nextTurnLeft", r: "nextTurnRight" };

function linksFrom({ edges, lanes, links }: Network, edge: EdgeIndex): Link[] {
  return edges[edge].lanes
    .flatMap((lane) => lanes[lane].links.map((link) => links[link]))
    .filter((link) => edges[lanes[link.to].edge].kind === "road");
}

/** An arrow before each junction of a route at which there is a choice. */
export function routeSigns(network: Network, route: readonly EdgeIndex[]): Sign[] {
  const target = (link: Link): EdgeIndex => network.lanes[link.to].edge;
  return route.slice(1).flatMap((next, index) => {
    const options = linksFrom(network, route[index]);
    const taken = options.find((link) => target(link) === next);
    if (!taken || options.every((link) => target(link) === next || link.direction === "t")) return [];
    const kind = ARROWS[taken.direction.toLowerCase()] ?? (network.leftHand ? ARROWS.r : ARROWS.l);
    return [signBeside(network, route[index], kind, -NOTICE)];
  });
}

import { Signal } from "../../../components/road-user.ts";
import { type Polyline, polylineLength } from "../../base/geometry/polyline.ts";
import { type Edge, type LaneIndex, type Link, type Network, NONE } from "../../model/network/network.ts";

/** Metres that a path runs on beyond its first lane: further than a fellow coasts. */
const ONWARD_LENGTH = 50;
const MAX_ONWARD_LANES = 12;

type Turn = "left" | "right" | "straight";

/** SUMO's direction letters, the likeliest first. */
const PREFERENCE: Record<Turn, string> = { straight: "sRLrlt", left: "lLtsRr", right: "rRsLlt" };

function indicatedTurn(signals: number): Turn {
  const indicators = signals & (Signal.leftIndicator | Signal.rightIndicator);
  if (indicators === Signal.leftIndicator) return "left";
  return indicators === Signal.rightIndicator ? "right" : "straight";
}

/** Guesses where a fellow will go from its lane and its indicators, since the EVI sends no routes. */
export class LanePaths {
  private readonly edges: Map<string, Edge>;
  private readonly afterInternal = new Map<LaneIndex, LaneIndex>();
  private readonly paths = new Map<string, Polyline>();

  constructor(private readonly network: Network) {
    this.edges = new Map(network.edges.map((edge) => [edge.id, edge]));
    for (const { via, to } of network.links) {
      for (const [step, lane] of via.entries()) this.afterInternal.set(lane, via[step + 1] ?? to);
    }
  }

  /** NONE for a lane that this network lacks, and for a walking area, which has no centre line. */
  laneAt(edgeId: string, index: number): LaneIndex {
    const edge = this.edges.get(edgeId);
    return edge?.kind === "walkingArea" ? NONE : (edge?.lanes[index] ?? NONE);
  }

  /** The lane's centre line and its likeliest continuation. */
  pathFrom(lane: LaneIndex, signals: number): Polyline {
    const turn = indicatedTurn(signals);
    const key = `${lane} ${turn}`;
    const path = this.paths.get(key) ?? this.join(lane, turn);
    this.paths.set(key, path);
    return path;
  }

  private join(first: LaneIndex, turn: Turn): Polyline {
    const { lanes } = this.network;
    const shapes = [lanes[first].shape];
    let lane = this.next(first, turn);
    for (let length = 0; lane !== NONE && length < ONWARD_LENGTH && shapes.length <= MAX_ONWARD_LANES; ) {
      shapes.push(lanes[lane].shape);
      length += polylineLength(lanes[lane].shape);
      lane = this.next(lane, "straight");
    }
    return shapes.flat();
  }

  private next(lane: LaneIndex, turn: Turn): LaneIndex {
    const { lanes, links, edges } = this.network;
    const rank = (link: Link): number => PREFERENCE[turn].indexOf(link.direction);
    const [link] = lanes[lane].links
      .map((index) => links[index])
      .filter(({ to }) => edges[lanes[to].edge].kind !== "walkingArea")
      .sort((a, b) => rank(a) - rank(b));
    return link ? (link.via[0] ?? link.to) : (this.afterInternal.get(lane) ?? NONE);
  }
}

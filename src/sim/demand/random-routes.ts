import type { Random } from "../../base/random.ts";
import type { Weighted } from "../../model/demand/demand.ts";
import { drawFrom, sampler } from "../../model/demand/draws.ts";
import { edgeIsOpen, linkIsOpen } from "../../model/demand/router.ts";
import { type EdgeIndex, type Network, NONE } from "../../model/network/network.ts";
import { type ClassMask, permits, VehicleClass } from "../../model/network/vehicle-class.ts";
import { goesOnFoot } from "../../model/vehicles/class-traits.ts";

const STRAIGHT_ON_WEIGHT = 2.5;
/** A route avoids this many of its latest edges, so that it does not circle a block. */
const MEMORY = 12;
const REVISIT_WEIGHT = 0.05;

/** Random routes for one class. Each is drawn turn by turn, which takes no search however large the network is. */
export class RandomRoutes {
  /** Draws an edge in proportion to the traffic that it holds. Undefined if the class has no road. */
  readonly drawEdge?: (random: Random) => EdgeIndex;
  /** Draws an edge on which traffic enters the map. Undefined if there is none. */
  readonly drawEntry?: (random: Random) => EdgeIndex;
  /** Per edge, the edges that follow without turning back. */
  private readonly onward: Weighted<EdgeIndex>[];
  /** Per edge, the edge onto which a vehicle may turn back. */
  private readonly back = new Map<EdgeIndex, EdgeIndex>();

  constructor(
    private readonly network: Network,
    private readonly vehicleClass: ClassMask,
  ) {
    const { edges, lanes, links } = network;
    this.onward = edges.map(() => []);
    const entered = new Set<EdgeIndex>();
    for (const link of links) {
      if (!linkIsOpen(network, link, vehicleClass)) continue;
      if (link.direction === "t") {
        this.back.set(lanes[link.from].edge, lanes[link.to].edge);
        continue;
      }
      const [choices, item] = [this.onward[lanes[link.from].edge], lanes[link.to].edge];
      if (choices.some((choice) => choice.item === item)) continue;
      choices.push({ item, weight: this.importance(item) * (link.direction === "s" ? STRAIGHT_ON_WEIGHT : 1) });
      entered.add(item);
    }
    const roads = [...edges.keys()].filter(
      (at) => edges[at].kind === "road" && edgeIsOpen(network, edges[at], vehicleClass),
    );
    const joined = roads.filter((edge) => entered.has(edge) || this.onward[edge].length > 0);
    const used = joined.length > 0 && !goesOnFoot(vehicleClass) ? joined : roads;
    const entries = used.filter((edge) => !entered.has(edge));
    if (used.length > 0)
      this.drawEdge = sampler(used.map((item) => ({ item, weight: this.importance(item) * this.lengthOf(item) })));
    if (entries.length > 0) this.drawEntry = sampler(entries.map((item) => ({ item, weight: this.importance(item) })));
  }

  /** Goes on from `start` for about `metres`, or until the road ends. It turns back only out of a dead end at `start`. */
  draw(start: readonly EdgeIndex[], metres: number, random: Random): EdgeIndex[] {
    const route = [...start];
    const last = route[route.length - 1];
    const back = this.onward[last].length === 0 ? this.back.get(last) : undefined;
    if (back !== undefined) route.push(back);
    for (let rest = metres; rest > 0; ) {
      const next = this.drawNext(route, random);
      if (next === NONE) break;
      route.push(next);
      rest -= Math.max(1, this.lengthOf(next));
    }
    return route;
  }

  leadsOn(edge: EdgeIndex): boolean {
    return this.onward[edge].length > 0 || this.back.has(edge);
  }

  lengthOf(edge: EdgeIndex): number {
    return this.network.lanes[this.network.edges[edge].lanes[0]].length;
  }

  private drawNext(route: EdgeIndex[], random: Random): EdgeIndex {
    const choices = this.onward[route[route.length - 1]];
    if (choices.length === 0) return NONE;
    const next = drawFrom(choices, random);
    const isRecent = route.includes(next, -MEMORY);
    return isRecent && random() > REVISIT_WEIGHT ? drawFrom(choices, random) : next;
  }

  /** Wide and fast roads carry more vehicles. People walk where cars do not drive, if they can. */
  private importance(edge: EdgeIndex): number {
    const { edges, lanes } = this.network;
    const open = edges[edge].lanes.map((lane) => lanes[lane]).filter(({ allow }) => permits(allow, this.vehicleClass));
    if (goesOnFoot(this.vehicleClass)) {
      return open.some(({ allow }) => !permits(allow, VehicleClass.passenger)) ? 1 : 0.01;
    }
    return open.reduce((sum, { speed }) => sum + Math.min(speed, 20) ** 2, 0.1);
  }
}

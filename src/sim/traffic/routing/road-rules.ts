import { Activity } from "../../../../components/traffic.ts";
import { defineResource } from "../../../base/ecs/world.ts";
import { closesLanes, type Diversion, type SpeedSign } from "../../../model/demand/control.ts";
import { type EdgeIndex, type LaneIndex, NONE } from "../../../model/network/network.ts";
import { type ClassMask, permits } from "../../../model/network/vehicle-class.ts";
import type { World } from "../../world/world.ts";
import { speedOn } from "../booking/timing.ts";
import { type Traffic, trafficOf } from "../state/traffic.ts";

/** What a limit of 0 comes to, in m/s. Drivers need some speed to aim for. */
const LEAST_LIMIT = 0.01;

/** Keeps the limits and permissions of the tracks as speed signs and closings have them now. */
class RoadRules {
  /** The edges with a lane that is closed to somebody now, and those that ever have one. */
  readonly restricted = new Set<EdgeIndex>();
  readonly closable = new Set<EdgeIndex>();
  /** By edge: the highest limit that signs have set, or infinity. */
  readonly signedLimits: Float64Array;
  /** What is still to happen, the next last. */
  private readonly steps: (SpeedSign["steps"][number] & Pick<SpeedSign, "lanes">)[];
  private readonly closingTimes: number[];
  private readonly closings: Diversion[];
  private readonly usualAllow: Int32Array;

  constructor(private readonly traffic: Traffic) {
    const { speedSigns = [], rerouters = [] } = traffic.world.scenario.control ?? {};
    const { tracks } = traffic;
    this.steps = speedSigns.flatMap(({ lanes, steps }) => steps.map((step) => ({ ...step, lanes })));
    this.steps.sort((a, b) => a.time - b.time).reverse();
    this.closings = rerouters.flatMap(({ diversions }) => diversions.filter(closesLanes));
    this.closingTimes = this.closings.flatMap(({ begin, end }) => [begin, end]).sort((a, b) => b - a);
    for (const [lane] of this.closings.flatMap((one) => this.closedBy(one))) this.closable.add(tracks.edge[lane]);
    this.signedLimits = new Float64Array(tracks.lanesOfEdge.length).fill(Infinity);
    this.usualAllow = tracks.allow;
  }

  update(): void {
    const now = this.traffic.world.time + 1e-6;
    const stepsLeft = this.steps.length;
    for (let step = this.steps.at(-1); step && step.time <= now; step = this.steps.at(-1)) {
      for (const lane of step.lanes) this.setLimit(lane, step.speed);
      this.steps.pop();
    }
    if (this.steps.length < stepsLeft) this.tellDrivers();
    const timesLeft = this.closingTimes.length;
    while ((this.closingTimes.at(-1) ?? Infinity) <= now) this.closingTimes.pop();
    if (this.closingTimes.length < timesLeft)
      this.close(this.closings.filter(({ begin, end }) => begin <= now && now < end));
  }

  /** Whether a closing leaves a class no lane of an edge. */
  isShut(edge: EdgeIndex, vehicleClass: ClassMask): boolean {
    const { lanesOfEdge, allow } = this.traffic.tracks;
    return this.restricted.has(edge) && !lanesOfEdge[edge].some((lane) => permits(allow[lane], vehicleClass));
  }

  private setLimit(lane: LaneIndex, limit: number | undefined): void {
    const { network, speed, edge, lanesOfEdge, laneCount } = this.traffic.tracks;
    speed[lane] = Math.max(LEAST_LIMIT, limit ?? network.lanes[lane].speed);
    this.signedLimits[edge[lane]] = Math.max(...lanesOfEdge[edge[lane]].map((other) => speed[other]));
    const { kind, from } = network.edges[edge[lane]];
    for (const link of kind === "internal" ? network.junctions[from].links : []) {
      const { via } = network.links[link];
      if (via.includes(lane)) speed[laneCount + link] = Math.min(...via.map((part) => speed[part]));
    }
  }

  private tellDrivers(): void {
    const { traffic } = this;
    const { Drive, awake, first, end } = traffic;
    for (let vehicle = first; vehicle < end; vehicle++) {
      if (Drive.activity[vehicle] === Activity.none) continue;
      Drive.desiredSpeed[vehicle] = speedOn(traffic, vehicle, Drive.track[vehicle]);
      awake.wake(vehicle);
    }
  }

  private closedBy({ closedEdges, closedLanes }: Diversion): [LaneIndex, ClassMask][] {
    const { lanesOfEdge } = this.traffic.tracks;
    const whole = closedEdges.flatMap(({ edge, allow }) =>
      allow === undefined ? [] : lanesOfEdge[edge].map((lane) => ({ lane, allow })),
    );
    return [...whole, ...closedLanes].map(({ lane, allow }) => [lane, allow]);
  }

  /** The permissions are a new array, so that a lane plan which was made before stays true to itself. */
  private close(closings: readonly Diversion[]): void {
    const { tracks } = this.traffic;
    const allow = this.usualAllow.slice();
    const closed = closings.flatMap((closing) => this.closedBy(closing));
    this.restricted.clear();
    for (const [lane, still] of closed) allow[lane] &= still;
    for (const [lane] of closed) {
      const edge = tracks.edge[lane];
      const withALane = tracks.lanesOfEdge[edge].reduce((classes, other) => classes | allow[other], 0);
      for (const link of tracks.entries[lane]) allow[link] &= allow[lane];
      // Whoever is caught on a road that closes altogether may still leave it.
      for (const link of tracks.exits[lane]) allow[link] &= allow[lane] | ~withALane;
      this.restricted.add(edge);
    }
    tracks.allow = allow;
    for (const lane of [...this.closable].flatMap((edge) => tracks.lanesOfEdge[edge])) {
      const { changeInward, changeOutward } = tracks.network.lanes[lane];
      tracks.mayGoInward[lane] = tracks.inner[lane] === NONE ? 0 : changeInward & allow[tracks.inner[lane]];
      tracks.mayGoOutward[lane] = tracks.outer[lane] === NONE ? 0 : changeOutward & allow[tracks.outer[lane]];
    }
  }
}

export const roadRulesOf = defineResource((world: World) => new RoadRules(trafficOf(world)));

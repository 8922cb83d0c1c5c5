import { Activity } from "../../../../components/traffic.ts";
import { defineResource } from "../../../base/ecs/world.ts";
import type { RoutingOptions } from "../../../model/demand/control.ts";
import { type EdgeIndex, NONE } from "../../../model/network/network.ts";
import type { World } from "../../world/world.ts";
import { type Traffic, trafficOf } from "../state/traffic.ts";

/** The speed on a road where everyone stands, in m/s. */
const STANDSTILL = 0.001;
const NO_ADAPTATION = { interval: 0, steps: 0, weight: 1 };

/** One measurement: the edges that had vehicles, and by how many m/s each was slower than its limit. */
interface Sample {
  edges: Int32Array;
  losses: Float32Array;
}

/** The recent mean speed on every road, as SUMO's rerouting device knows it. Only roads in use cost anything. */
export class TravelTimes {
  /** By edge: its length, and its highest limit in the net. */
  readonly length: Float64Array;
  readonly limit: Float64Array;
  private readonly kerbLane: Int32Array;
  /** By edge: the mean of its losses. */
  private readonly loss: Float64Array;
  private samples: Sample[] = [];
  private taken = 0;
  private readonly adaptation: RoutingOptions["adaptation"];
  /** By edge, during a measurement. */
  private readonly speedSum: Float64Array;
  private readonly count: Int32Array;
  private readonly used: Int32Array;

  constructor(private readonly traffic: Traffic) {
    const { edges, lanes } = traffic.tracks.network;
    this.length = Float64Array.from(edges, (edge) => lanes[edge.lanes[0]].length);
    this.limit = Float64Array.from(edges, (edge) =>
      edge.lanes.reduce((most, lane) => Math.max(most, lanes[lane].speed), 0),
    );
    this.kerbLane = Int32Array.from(edges, (edge) => edge.lanes[0]);
    this.adaptation = traffic.world.scenario.control?.routing.adaptation ?? NO_ADAPTATION;
    this.loss = new Float64Array(edges.length);
    this.speedSum = new Float64Array(edges.length);
    this.count = new Int32Array(edges.length);
    this.used = new Int32Array(edges.length);
  }

  speedOn(edge: EdgeIndex): number {
    return Math.max(STANDSTILL, this.limit[edge] - this.loss[edge]);
  }

  /** As in SUMO, the average begins as if the roads had always been as they are when it is first needed. */
  begin(): void {
    if (this.samples.length > 0 || this.adaptation.interval <= 0) return;
    const sample = this.sample();
    this.samples = new Array(Math.max(1, this.adaptation.steps)).fill(sample);
    this.add(sample, 1);
  }

  measure(): void {
    this.begin();
    const { loss, samples } = this;
    const { steps, weight } = this.adaptation;
    const sample = this.sample();
    if (steps === 0) {
      for (let edge = 0; edge < loss.length; edge++) loss[edge] *= weight;
      this.add(sample, 1 - weight);
      return;
    }
    const slot = this.taken++ % steps;
    this.add(samples[slot], -1 / steps);
    this.add(sample, 1 / steps);
    samples[slot] = sample;
  }

  private add({ edges, losses }: Sample, share: number): void {
    for (let at = 0; at < edges.length; at++) this.loss[edges[at]] += share * losses[at];
  }

  /** An empty lane counts as one vehicle at its limit. One at a stop counts only if nobody can get past it. */
  private sample(): Sample {
    const { Drive, Sideways, tracks, order, first, end } = this.traffic;
    const { activity, track, speed } = Drive;
    const { speedSum, count, used } = this;
    let usedCount = 0;
    for (let vehicle = first; vehicle < end; vehicle++) {
      if (activity[vehicle] === Activity.none || track[vehicle] >= tracks.laneCount) continue;
      const edge = tracks.edge[track[vehicle]];
      const isAtStop = activity[vehicle] === Activity.dwelling;
      if (isAtStop && (Sideways.parking[vehicle] || tracks.lanesOfEdge[edge].length > 1)) continue;
      if (count[edge]++ === 0) used[usedCount++] = edge;
      speedSum[edge] += speed[vehicle];
    }
    const losses = new Float32Array(usedCount);
    for (let at = 0; at < usedCount; at++) {
      const edge = used[at];
      for (let lane = this.kerbLane[edge]; lane !== NONE; lane = tracks.inner[lane]) {
        if (order.count[lane] > 0) continue;
        speedSum[edge] += tracks.speed[lane];
        count[edge]++;
      }
      losses[at] = this.limit[edge] - speedSum[edge] / count[edge];
      speedSum[edge] = 0;
      count[edge] = 0;
    }
    return { edges: used.slice(0, usedCount), losses };
  }
}

export const travelTimesOf = defineResource((world: World) => new TravelTimes(trafficOf(world)));

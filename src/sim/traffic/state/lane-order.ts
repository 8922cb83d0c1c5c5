import type { Entity } from "../../../base/ecs/world.ts";
import { NONE } from "../../../model/network/network.ts";
import type { World } from "../../world/world.ts";
import type { Track } from "../map/tracks.ts";
import type { Awake } from "./awake.ts";

/** The vehicles whose fronts are on each lane, in order, linked through `Drive.ahead` and `Drive.behind`. */
export class LaneOrder {
  /** By lane: the vehicle nearest its start, or NONE. */
  readonly last: Int32Array;
  readonly count: Int32Array;

  constructor(
    private readonly Drive: World["components"]["Drive"],
    private readonly awake: Awake,
    laneCount: number,
  ) {
    this.last = new Int32Array(laneCount).fill(NONE);
    this.count = new Int32Array(laneCount);
  }

  /** The vehicle with the furthest front that is not beyond a position, or NONE. */
  upTo(lane: Track, position: number): Entity {
    const { ahead, position: positions } = this.Drive;
    let found = NONE;
    for (let other = this.last[lane]; other !== NONE && positions[other] <= position; other = ahead[other])
      found = other;
    return found;
  }

  /** The vehicle ahead of one that `upTo` found. */
  after(lane: Track, vehicle: Entity): Entity {
    return vehicle === NONE ? this.last[lane] : this.Drive.ahead[vehicle];
  }

  /** Sorts it in by its track and position, and makes the one behind it look up. */
  add(vehicle: Entity): void {
    const { ahead, behind, track, position } = this.Drive;
    const lane = track[vehicle];
    const follower = this.upTo(lane, position[vehicle]);
    const leader = this.after(lane, follower);
    ahead[vehicle] = leader;
    behind[vehicle] = follower;
    if (leader !== NONE) behind[leader] = vehicle;
    if (follower === NONE) this.last[lane] = vehicle;
    else ahead[follower] = vehicle;
    if (follower !== NONE) this.awake.wake(follower);
    this.count[lane]++;
  }

  remove(vehicle: Entity): void {
    const { ahead, behind, track } = this.Drive;
    if (ahead[vehicle] !== NONE) behind[ahead[vehicle]] = behind[vehicle];
    if (behind[vehicle] === NONE) this.last[track[vehicle]] = ahead[vehicle];
    else ahead[behind[vehicle]] = ahead[vehicle];
    ahead[vehicle] = NONE;
    behind[vehicle] = NONE;
    this.count[track[vehicle]]--;
  }

  /** Puts it back in order, if it has passed a neighbour or been passed. */
  resort(vehicle: Entity): void {
    const { ahead, behind, position } = this.Drive;
    const hasPassed = ahead[vehicle] !== NONE && position[ahead[vehicle]] < position[vehicle];
    if (!hasPassed && (behind[vehicle] === NONE || position[behind[vehicle]] <= position[vehicle])) return;
    this.remove(vehicle);
    this.add(vehicle);
  }
}

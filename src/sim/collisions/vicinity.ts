import { hasComponent } from "bitecs";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { boundsOf } from "../../base/geometry/polyline.ts";
import { TICK_SECONDS, toTicks } from "../../base/time.ts";
import { CLOSING_SPEED, poserOf } from "../traffic/poses.ts";
import { isBuiltInVehicle, type Traffic, trafficOf } from "../traffic/state/traffic.ts";
import { decisionPeriod, poseWalker } from "../walkers/crowd.ts";
import { roadUsersOf } from "../world/road-users.ts";
import { trafficPeriod, type World } from "../world/world.ts";
import { contactReach } from "./contacts.ts";

/** The autopilot looks at so many metres east, west, north and south, every so many ticks, on one that the traffic leaves free. */
export const LOOKING = { range: 90, period: toTicks(0.1), delay: toTicks(0.05) };
/** Metres by which a vehicle may be off its track, beyond its offset, as while it backs into a space. */
const OFF_TRACK = 20;
/** m/s, beyond the two speeds, at which a body may close in on another: by speeding up, swinging out or being pushed. */
const UNFORESEEN_SPEED = 20;

/** Makes the pose of a built-in vehicle or walker true for this tick. Anyone else's always is. */
export function bringUpToDate(world: World, users: readonly Entity[]): void {
  if (users.length === 0) return;
  const traffic = trafficOf(world);
  const { pose } = poserOf(traffic);
  const sinceDecision = (world.tick % decisionPeriod(world)) * TICK_SECONDS;
  for (const user of users) {
    if (isBuiltInVehicle(world, user)) pose(user, world.time - traffic.time);
    else if (hasComponent(world, user, world.components.Walker)) poseWalker(world, user, sinceDecision);
  }
}

/** West, south, east and north of each track. */
function boundsOfTracks({ tracks }: Traffic): Float64Array {
  const bounds = new Float64Array(4 * tracks.lines.length);
  for (const [track, line] of tracks.lines.entries()) {
    const { minX, minY, maxX, maxY } = boundsOf(line);
    bounds.set([minX, minY, maxX, maxY], 4 * track);
  }
  return bounds;
}

/** Who is near the rider, where nothing else wants poses on every tick. Only these few are then kept true. */
class Vicinity {
  /** Whom the autopilot may see, and whom the rider may touch, before the next traffic step. */
  seen: Entity[];
  close: Entity[] = [];
  private readonly traffic: Traffic;
  private readonly bounds: Float64Array;
  /** They change when somebody comes or goes. */
  private count = 0;
  private lastSerial = 0;

  constructor(private readonly world: World) {
    this.traffic = trafficOf(world);
    this.bounds = boundsOfTracks(this.traffic);
    this.seen = [...roadUsersOf(world)];
  }

  /** On every tick, once all have moved. */
  follow(rider: Entity): void {
    const { world } = this;
    const isSameCrowd = world.lastSerial === this.lastSerial && roadUsersOf(world).length === this.count;
    if (world.tick % trafficPeriod(world) === 0 || !isSameCrowd) this.survey(rider);
    else bringUpToDate(world, (world.tick + 1) % LOOKING.period === LOOKING.delay ? this.seen : this.close);
  }

  private survey(rider: Entity): void {
    const { world, bounds } = this;
    const { Pose, Motion, Drive, Sideways } = world.components;
    const { step } = this.traffic;
    const x = Pose.x[rider];
    const y = Pose.y[rider];
    const isWithin = (user: Entity, metres: number): boolean =>
      Math.abs(Pose.x[user] - x) <= metres && Math.abs(Pose.y[user] - y) <= metres;
    const range = LOOKING.range + CLOSING_SPEED * step;
    const users = roadUsersOf(world);
    const near: Entity[] = [];
    for (const user of users) {
      if (isBuiltInVehicle(world, user)) {
        const at = 4 * Drive.track[user];
        const toTrack = Math.max(bounds[at] - x, bounds[at + 1] - y, x - bounds[at + 2], y - bounds[at + 3]);
        if (toTrack < range + OFF_TRACK + Math.abs(Sideways.offset[user])) near.push(user);
      } else if (isWithin(user, range)) {
        near.push(user);
      }
    }
    bringUpToDate(world, near);
    this.seen = near.filter((user) => isWithin(user, range));
    const closing = Math.abs(Motion.speed[rider]) + UNFORESEEN_SPEED;
    this.close = near.filter((user) =>
      isWithin(user, contactReach(world, rider, user) + (closing + Math.abs(Motion.speed[user])) * step),
    );
    this.count = users.length;
    this.lastSerial = world.lastSerial;
  }
}

export const vicinityOf = defineResource("vicinity", (world: World) => new Vicinity(world));

/** All whom the autopilot may see at a look, and some more. A few may have left the world. */
export function usersInSight(world: World): readonly Entity[] {
  return world.settings.tickPosesWanted ? roadUsersOf(world) : vicinityOf(world).seen;
}

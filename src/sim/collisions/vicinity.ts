import { hasComponent, Not } from "bitecs";
import { Activity } from "../../../components/traffic.ts";
import { defineQuery } from "../../base/ecs/queries.ts";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { distanceToBox } from "../../base/geometry/box.ts";
import { type Bounds, boundsOf } from "../../base/geometry/polyline.ts";
import { TICK_SECONDS } from "../../base/time.ts";
import { roadUserBox } from "../contact/outlines.ts";
import { CLOSING_SPEED, poserOf } from "../traffic/poses.ts";
import { isBuiltInVehicle, type Traffic, trafficOf } from "../traffic/state/traffic.ts";
import { decisionPeriod, poseWalker } from "../walkers/crowd.ts";
import { roadUsersOf } from "../world/road-users.ts";
import { trafficPeriod, type World } from "../world/world.ts";
import { DOOR_REACH } from "./contacts.ts";

/** Metres to the east, west, north and south within which the autopilot sees others. */
export const SIGHT = 90;
/** Metres by which a vehicle may be off its track, beyond its offset: by going on since the last step, or to back into a space. */
const OFF_TRACK = 12;
/** Metres that the rider may go before the tracks around are sorted out again. */
const LEEWAY = 8;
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

const unroutedOf = defineQuery<World>(({ RoadUser, Drive }) => [RoadUser, Not(Drive)]);

/** Who is near the rider, where nothing else wants poses on every tick. Only these few are then kept true. */
class Vicinity {
  /** The tick at whose start the autopilot looks next, and whom it may see then. */
  looksAt = 0;
  seen: Entity[];
  /** Whom the rider may touch before the next traffic step. Some may have left since. */
  close: Entity[] = [];
  private readonly traffic: Traffic;
  private readonly bounds: Bounds[];
  /** By track: no more than the metres to it, east or north, from anywhere within `LEEWAY` of `centre`. */
  private readonly toTrack: Float32Array;
  private centre = { x: Number.NaN, y: Number.NaN };
  /** It changes when somebody comes. */
  private lastSerial = 0;

  constructor(private readonly world: World) {
    this.traffic = trafficOf(world);
    this.bounds = this.traffic.tracks.lines.map(boundsOf);
    this.toTrack = new Float32Array(this.bounds.length);
    this.seen = [...roadUsersOf(world)];
  }

  /** On every tick, once all have moved. */
  follow(rider: Entity): void {
    const { world } = this;
    if (world.tick % trafficPeriod(world) === 0 || world.lastSerial !== this.lastSerial) {
      this.close = this.closeTo(rider);
      this.lastSerial = world.lastSerial;
    } else {
      bringUpToDate(world, this.close);
    }
    if (world.tick + 1 === this.looksAt) this.seen = this.around(rider, SIGHT);
  }

  private closeTo(rider: Entity): Entity[] {
    const { world } = this;
    const { Pose, Body, Motion } = world.components;
    const { step } = this.traffic;
    const ownReach =
      Body.length[rider] + Body.width[rider] + DOOR_REACH + (Math.abs(Motion.speed[rider]) + UNFORESEEN_SPEED) * step;
    return this.around(rider, ownReach + CLOSING_SPEED * step).filter(
      (user) =>
        user !== rider &&
        distanceToBox(roadUserBox(world, user), Pose.x[rider], Pose.y[rider]) <
          ownReach + Math.abs(Motion.speed[user]) * step,
    );
  }

  /** All of whom any part is within `range` metres to the east, west, north and south, and some more, with true poses. */
  private around(rider: Entity, range: number): Entity[] {
    const { world, toTrack } = this;
    const { first, end } = this.traffic;
    const { Pose, Body, Drive, Sideways } = world.components;
    const x = Pose.x[rider];
    const y = Pose.y[rider];
    this.centreOn(x, y);
    const near: Entity[] = [];
    const { activity, track } = Drive;
    const { length } = Body;
    const { offset } = Sideways;
    // Not by their poses, which are out of date.
    for (let vehicle = first; vehicle < end; vehicle++) {
      if (activity[vehicle] === Activity.none) continue;
      if (toTrack[track[vehicle]] < range + length[vehicle] + OFF_TRACK + Math.abs(offset[vehicle])) near.push(vehicle);
    }
    for (const user of unroutedOf(world)) {
      const reach = range + length[user] + OFF_TRACK;
      if (Math.abs(Pose.x[user] - x) < reach && Math.abs(Pose.y[user] - y) < reach) near.push(user);
    }
    bringUpToDate(world, near);
    return near;
  }

  private centreOn(x: number, y: number): void {
    if (Math.max(Math.abs(x - this.centre.x), Math.abs(y - this.centre.y)) < LEEWAY) return;
    this.centre = { x, y };
    for (let track = 0; track < this.bounds.length; track++) {
      const { minX, minY, maxX, maxY } = this.bounds[track];
      this.toTrack[track] = Math.max(minX - x, minY - y, x - maxX, y - maxY) - LEEWAY;
    }
  }
}

export const vicinityOf = defineResource((world: World) => new Vicinity(world));

/** All whom the autopilot may see at a look, and some more. A few may have left the world. */
export function usersInSight(world: World): readonly Entity[] {
  return world.settings.tickPosesWanted ? roadUsersOf(world) : vicinityOf(world).seen;
}

/** Says when `usersInSight` will be asked for next, so that their poses are true by then. */
export function lookAgainAt(world: World, tick: number): void {
  if (!world.settings.tickPosesWanted) vicinityOf(world).looksAt = tick;
}

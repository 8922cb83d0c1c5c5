import { hasComponent, Not } from "bitecs";
import { defineQuery } from "../../base/ecs/queries.ts";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { boxesOverlap } from "../../base/geometry/box.ts";
import { TICK_SECONDS } from "../../base/time.ts";
import { movingParts, roadUserBox } from "../contact/outlines.ts";
import { parkedVehiclesOf } from "../contact/parked.ts";
import { isBuiltInVehicle } from "../traffic/state/traffic.ts";
import { isStaying, roadUsersOf } from "../world/road-users.ts";
import { trafficPeriod, type World } from "../world/world.ts";
import { DOOR_REACH, PARTING, resolveContacts } from "./contacts.ts";
import { bringUpToDate } from "./vicinity.ts";

/** m/s at which built-in traffic may move otherwise than straight on at its speed. */
const STRAYING = 2.5;

/** They may be anywhere on the next tick. */
const roamersOf = defineQuery<World>("roamers", ({ RoadUser, Parked, Drive, Walker }) => [
  RoadUser,
  Not(Parked),
  Not(Drive),
  Not(Walker),
]);

/** The contacts of vehicles that are parked in a lane. There may be thousands, so only those are looked at whom somebody comes near. */
class ParkedContacts {
  /** The built-in traffic that may touch one before its next step. */
  private passing: Entity[] = [];
  /** Those who are in contact. */
  private touched: Entity[] = [];

  constructor(private readonly world: World) {}

  /** On every tick, before any contact is resolved. */
  follow(): void {
    const { world } = this;
    const { Walker } = world.components;
    const period = trafficPeriod(world);
    if (world.settings.tickPosesWanted) parkedVehiclesOf(world).refresh();
    if (world.tick % period === 0) {
      this.passing = roadUsersOf(world).filter(
        (user) =>
          (isBuiltInVehicle(world, user) || hasComponent(world, user, Walker)) &&
          this.reachedBy(user, period * TICK_SECONDS).length > 0,
      );
    } else if (this.passing.length > 0) {
      this.passing = this.passing.filter((user) => isStaying(world, user));
      bringUpToDate(world, this.passing);
    }
  }

  resolve(dt: number): void {
    const { world } = this;
    const parked = parkedVehiclesOf(world);
    const suspects = this.passing.concat(roamersOf(world));
    const due = this.touched;
    for (const user of suspects) due.push(...this.reachedBy(user, 0));
    for (const user of parked.changed) due.push(...this.reachedBy(user, 0));
    if (parked.changed.size > 0) parked.changed.clear();
    if (due.length === 0) return;
    this.touched = [...new Set(due)]
      .sort((a, b) => a - b)
      .filter((mover) => resolveContacts(world, mover, suspects.concat(parked.near(mover, 2 * DOOR_REACH)), dt));
  }

  /** Those parked in a lane whom a road user may be in contact with, now or within so many seconds. */
  private reachedBy(user: Entity, seconds: number): Entity[] {
    const { world } = this;
    const { FreeMover, Motion } = world.components;
    const aside = PARTING.metres + STRAYING * seconds;
    const ahead = aside + Math.abs(Motion.speed[user]) * seconds;
    const near = parkedVehiclesOf(world).near(user, ahead + DOOR_REACH);
    if (near.length === 0) return near;
    const boxes = movingParts(world, user).map(({ box }) => box);
    for (const box of boxes) {
      box.halfLength += ahead;
      box.halfWidth += box === boxes[0] ? aside : ahead;
    }
    return near.filter((one) => {
      const body = roadUserBox(world, one);
      return boxes.some((box) => boxesOverlap(box, body)) && hasComponent(world, one, FreeMover);
    });
  }
}

/** Undefined where nobody is parked in a lane. */
export const parkedContactsOf = defineResource("parked-contacts", (world: World) =>
  parkedVehiclesOf(world).obstructing.length > 0 ? new ParkedContacts(world) : undefined,
);

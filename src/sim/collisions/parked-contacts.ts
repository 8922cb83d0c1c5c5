import { Not, Or } from "bitecs";
import { defineQuery } from "../../base/ecs/queries.ts";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { boxesOverlap } from "../../base/geometry/box.ts";
import { TICK_SECONDS } from "../../base/time.ts";
import { movingParts, roadUserBox } from "../contact/outlines.ts";
import { parkedVehiclesOf } from "../contact/parked.ts";
import { wallIndex } from "../contact/walls.ts";
import { isStaying } from "../world/road-users.ts";
import { trafficPeriod, type World } from "../world/world.ts";
import { DOOR_REACH, PARTING, resolveContacts } from "./contacts.ts";
import { bringUpToDate } from "./vicinity.ts";

/** m/s at which built-in traffic may move otherwise than straight on at its speed. */
const STRAYING = 2.5;

const builtInOf = defineQuery<World>(({ Drive, Walker }) => [Or(Drive, Walker)]);
/** They may be anywhere on the next tick. */
const roamersOf = defineQuery<World>(({ RoadUser, Parked, Drive, Walker }) => [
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

  /** All are new, and to look at thousands takes longer than a tick lasts. Those who stand clear are sorted out now. */
  constructor(private readonly world: World) {
    const { Pose, Body } = world.components;
    const { changed } = parkedVehiclesOf(world);
    for (const one of changed) {
      const walls = wallIndex(world).wallsNear(Pose.x[one], Pose.y[one], Body.length[one] + Body.width[one]);
      const body = roadUserBox(world, one);
      const isClear =
        this.reachedBy(one, 0).every((other) => other === one) && !walls.some(({ box }) => boxesOverlap(body, box));
      if (isClear) changed.delete(one);
    }
  }

  /** On every tick, before any contact is resolved. */
  follow(): void {
    const { world } = this;
    const period = trafficPeriod(world);
    if (world.settings.tickPosesWanted) parkedVehiclesOf(world).refresh();
    if (world.tick % period === 0) {
      this.passing = builtInOf(world).filter(
        (user) => this.reachedBy(user, period * TICK_SECONDS).length > 0 && isStaying(world, user),
      );
    } else if (this.passing.length > 0) {
      this.passing = this.passing.filter((user) => isStaying(world, user));
      bringUpToDate(world, this.passing);
    }
  }

  resolve(dt: number): void {
    const { world, touched, passing } = this;
    const parked = parkedVehiclesOf(world);
    const suspects = passing.concat(roamersOf(world)).filter((user) => this.reachedBy(user, 0).length > 0);
    if (touched.length + suspects.length + parked.changed.size === 0) return;
    const due = new Map(touched.map((mover): [Entity, Entity[]] => [mover, []]));
    for (const user of suspects)
      for (const mover of this.reachedBy(user, 0)) due.set(mover, [...(due.get(mover) ?? []), user]);
    for (const user of parked.changed)
      for (const mover of this.reachedBy(user, 0)) due.set(mover, due.get(mover) ?? []);
    if (parked.changed.size > 0) parked.changed.clear();
    this.touched = [...due.keys()]
      .sort((a, b) => a - b)
      .filter((mover) => {
        const beside = parked.near(roadUserBox(world, mover), DOOR_REACH + PARTING.metres).map(({ entity }) => entity);
        return resolveContacts(world, mover, beside.concat(due.get(mover) ?? []), dt);
      });
  }

  /** Those parked in a lane whom a road user may be in contact with, now or within so many seconds. */
  private reachedBy(user: Entity, seconds: number): Entity[] {
    const { world } = this;
    const aside = PARTING.metres + STRAYING * seconds;
    const ahead = aside + Math.abs(world.components.Motion.speed[user]) * seconds;
    const parts = movingParts(world, user);
    const reached: Entity[] = [];
    for (const { box } of parts) {
      box.halfLength += ahead;
      box.halfWidth += box === parts[0].box ? aside : ahead;
      for (const { entity, body, obstructs } of parkedVehiclesOf(world).near(box))
        if (obstructs && boxesOverlap(box, body) && !reached.includes(entity)) reached.push(entity);
    }
    return reached;
  }
}

/** Undefined where nobody is parked in a lane. */
export const parkedContactsOf = defineResource((world: World) =>
  parkedVehiclesOf(world).obstructing.length > 0 ? new ParkedContacts(world) : undefined,
);

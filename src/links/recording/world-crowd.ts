import { hasComponent, Not } from "bitecs";
import { defineQuery } from "../../base/ecs/queries.ts";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { fixtureCount } from "../../sim/world/fixtures.ts";
import { ridersOf } from "../../sim/world/road-users.ts";
import type { World } from "../../sim/world/world.ts";
import type { Crowd } from "./crowd.ts";
import type { Identity, Role } from "./sample.ts";

const everyoneElse = defineQuery<World>(({ RoadUser, Rider, Leaving }) => [RoadUser, Not(Rider), Not(Leaving)]);
const theHidden = defineQuery<World>(({ Hidden }) => [Hidden]);

function roleOf(world: World, entity: Entity): Role {
  const { Rider, Parked, Fellow, Robot, Remote } = world.components;
  if (hasComponent(world, entity, Rider)) return "rider";
  if (hasComponent(world, entity, Robot) || hasComponent(world, entity, Remote)) return "robot";
  if (hasComponent(world, entity, Fellow)) return "fellow";
  return hasComponent(world, entity, Parked) ? "parked" : "traffic";
}

/** Some of a world's road users, as they are at present. */
class WorldCrowd implements Crowd {
  /** The entity in row 0. The map's fixtures come before it, and may outnumber the road users many times. */
  private readonly first: Entity;
  private hasHidden = false;
  readonly rows: number[] = [];

  constructor(
    private readonly world: World,
    private readonly membersOf: (world: World) => readonly Entity[],
  ) {
    this.first = fixtureCount(world.scenario);
  }

  gather(): Crowd {
    const { world, rows, first } = this;
    const members = this.membersOf(world);
    for (let at = 0; at < members.length; at++) rows[at] = members[at] - first;
    if (rows.length > members.length) rows.length = members.length;
    this.hasHidden = theHidden(world).length > 0;
    return this;
  }

  serialOf(row: number): number {
    return this.world.components.RoadUser.serial[this.first + row];
  }

  identityOf(row: number): Identity {
    const { serial, name, typeName } = this.world.components.RoadUser;
    const user = this.first + row;
    return { serial: serial[user], name: name[user], typeName: typeName[user], role: roleOf(this.world, user) };
  }

  copyNumbers(row: number, numbers: Float64Array, at: number): void {
    const { world } = this;
    const { RoadUser, Body, Pose, Motion, Steering, Lamps, LanePlace, Hidden } = world.components;
    const user = this.first + row;
    numbers[at] = Pose.x[user];
    numbers[at + 1] = Pose.y[user];
    numbers[at + 2] = LanePlace.position[user];
    numbers[at + 3] = Pose.heading[user];
    numbers[at + 4] = Motion.speed[user];
    numbers[at + 5] = Motion.acceleration[user];
    numbers[at + 6] = Steering.steer[user];
    numbers[at + 7] = LanePlace.lateral[user];
    numbers[at + 8] = Steering.lean[user];
    numbers[at + 9] = Pose.z[user];
    numbers[at + 10] = Pose.pitch[user];
    numbers[at + 11] = Lamps.signals[user];
    numbers[at + 12] = LanePlace.lane[user];
    numbers[at + 13] = this.hasHidden && hasComponent(world, user, Hidden) ? 1 : 0;
    numbers[at + 14] = RoadUser.shape[user];
    numbers[at + 15] = RoadUser.colour[user];
    numbers[at + 16] = Body.length[user];
    numbers[at + 17] = Body.width[user];
    numbers[at + 18] = Body.height[user];
  }
}

export const crowdsOf = defineResource((world: World) => ({
  rider: new WorldCrowd(world, ridersOf),
  others: new WorldCrowd(world, everyoneElse),
}));

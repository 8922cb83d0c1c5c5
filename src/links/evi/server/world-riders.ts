import { addComponent, removeComponent } from "bitecs";
import { attach, type Entity } from "../../../base/ecs/world.ts";
import { headingFromCompass } from "../../../base/geometry/angles.ts";
import { LEVEL_GAP, laneFinder } from "../../../model/network/lane-finder.ts";
import { removeRoadUser, riderOf, spawnRoadUser } from "../../../sim/world/road-users.ts";
import type { World } from "../../../sim/world/world.ts";
import { describeFellow } from "../fellow-types.ts";
import type { Position } from "../messages.ts";
import type { Identity, Rider } from "./traffic.ts";

/** Metres from a lane's centre line within which a rider is at its height. */
const ON_ROAD_RANGE = 8;

/** Keeps a server's riders in a world as free movers. The one who has been there longest is its `Rider`. */
export class WorldRiders {
  private readonly entities = new Map<Identity, Entity>();

  constructor(private readonly world: World) {}

  place(riders: readonly Rider[]): void {
    const { world } = this;
    const { Pose, Motion, Lamps } = world.components;
    for (const [identity, entity] of this.entities) {
      if (riders.some((rider) => rider.identity === identity)) continue;
      removeComponent(world, entity, world.components.Rider);
      removeRoadUser(world, entity);
      this.entities.delete(identity);
    }
    for (const { identity, state } of riders) {
      const entity = this.entities.get(identity) ?? this.spawn(identity);
      const { x, y, angle } = state.position;
      const z = state.position.height || this.groundAt(state.position, Pose.z[entity]);
      attach(world, entity, Pose, { x, y, z, heading: headingFromCompass(angle), pitch: 0 });
      Motion.speed[entity] = state.speed;
      Lamps.signals[entity] = state.signalSum;
    }
    const [first] = this.entities.values();
    if (first !== undefined && riderOf(world) === undefined) addComponent(world, first, world.components.Rider);
  }

  /** The VCE's client sends no height. Where roads lie above each other, a rider stays on its level. */
  private groundAt({ x, y }: Position, before: number): number {
    const hits = laneFinder(this.world.scenario.network).near(x, y, ON_ROAD_RANGE);
    return (hits.find(({ z }) => Math.abs(z - before) < LEVEL_GAP) ?? hits[0])?.z ?? before;
  }

  private spawn(identity: Identity): Entity {
    const { world } = this;
    const name = world.roadUsersByName.has(identity.name) ? `${identity.name}-${world.lastSerial}` : identity.name;
    const entity = spawnRoadUser(world, { ...describeFellow(identity.id, identity.type), name });
    addComponent(world, entity, world.components.FreeMover);
    addComponent(world, entity, world.components.Guest);
    this.entities.set(identity, entity);
    return entity;
  }
}

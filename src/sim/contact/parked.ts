import { hasComponent, query } from "bitecs";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { PointGrid } from "../../base/geometry/point-grid.ts";
import type { World } from "../world/world.ts";

/** x, y, z, heading and signals. */
const FIELDS = 5;

/** The scenario's parked vehicles by place. They change so seldom that whatever follows from them is kept until they do. */
class ParkedVehicles {
  /** Those that stand in a lane, and so are free movers. */
  readonly obstructing: readonly Entity[];
  /** Counts up whenever one has been moved, or has opened or shut a door. */
  version = 0;
  /** Those that have. Whoever deals with them empties it. */
  readonly changed = new Set<Entity>();
  private readonly all: readonly Entity[];
  private readonly known: Float64Array;
  private readonly grid = new PointGrid(16);
  /** Metres from its pose that any one reaches. */
  private readonly reach: number;

  constructor(private readonly world: World) {
    const { Parked, FreeMover, Body } = world.components;
    const all = Array.from(query(world, [Parked]));
    this.obstructing = all.filter((entity) => hasComponent(world, entity, FreeMover));
    this.all = this.obstructing.length > 0 ? all : [];
    this.known = new Float64Array(FIELDS * all.length).fill(Number.NaN);
    this.reach = all.reduce((most, entity) => Math.max(most, Body.length[entity] + Body.width[entity]), 0);
    this.refresh();
  }

  /** Looks for changes. */
  refresh(): void {
    const { all, known, grid } = this;
    const { x, y, z, heading } = this.world.components.Pose;
    const { signals } = this.world.components.Lamps;
    const before = this.version;
    for (let index = 0, at = 0; index < all.length; index++, at += FIELDS) {
      const one = all[index];
      const isInPlace = known[at] === x[one] && known[at + 1] === y[one] && known[at + 2] === z[one];
      if (isInPlace && known[at + 3] === heading[one] && known[at + 4] === signals[one]) continue;
      known.set([x[one], y[one], z[one], heading[one], signals[one]], at);
      this.changed.add(one);
      this.version++;
    }
    if (this.version === before) return;
    grid.clear();
    for (const one of all) grid.add(one, x[one], y[one]);
  }

  /** All whose bodies come within `metres` of a road user's, and some more. None if none obstructs. */
  near(user: Entity, metres: number): Entity[] {
    const { Pose, Body } = this.world.components;
    return this.grid.near(Pose.x[user], Pose.y[user], this.reach + Body.length[user] + Body.width[user] + metres);
  }
}

/** Not before they have been put in place. */
export const parkedVehiclesOf = defineResource("parked-vehicles", (world: World) => new ParkedVehicles(world));

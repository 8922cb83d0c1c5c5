import { hasComponent, query } from "bitecs";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import type { Box } from "../../base/geometry/box.ts";
import { PointGrid } from "../../base/geometry/point-grid.ts";
import type { World } from "../world/world.ts";
import { roadUserBox } from "./outlines.ts";

export interface ParkedVehicle {
  entity: Entity;
  body: Box;
  /** It stands in a lane, and so is a free mover. */
  obstructs: boolean;
}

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
  private readonly vehicles: ParkedVehicle[] = [];
  private readonly known: Float64Array;
  private readonly grid = new PointGrid(16);
  /** Metres from its middle that any one reaches. */
  private readonly reach: number;

  constructor(private readonly world: World) {
    const { Parked, FreeMover, Body } = world.components;
    const all = Array.from(query(world, [Parked]));
    this.obstructing = all.filter((entity) => hasComponent(world, entity, FreeMover));
    this.all = this.obstructing.length > 0 ? all : [];
    this.known = new Float64Array(FIELDS * all.length).fill(Number.NaN);
    this.reach = all.reduce(
      (most, entity) => Math.max(most, Math.hypot(Body.length[entity], Body.width[entity]) / 2),
      0,
    );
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
      const obstructs = hasComponent(this.world, one, this.world.components.FreeMover);
      this.vehicles[index] = { entity: one, body: roadUserBox(this.world, one), obstructs };
      this.changed.add(one);
      this.version++;
    }
    if (this.version === before) return;
    grid.clear();
    for (const [index, { body }] of this.vehicles.entries()) grid.add(index, body.x, body.y);
  }

  /** All whose bodies come within `metres` of a box, and some more. None if none obstructs. */
  near({ x, y, halfLength, halfWidth }: Box, metres = 0): ParkedVehicle[] {
    return this.grid.near(x, y, this.reach + halfLength + halfWidth + metres).map((index) => this.vehicles[index]);
  }
}

/** Not before they have been put in place. */
export const parkedVehiclesOf = defineResource((world: World) => new ParkedVehicles(world));

import Flatbush from "flatbush";
import { defineResource } from "../../base/ecs/world.ts";
import { type Box, boxBounds, outlineBoxes, rayToBox } from "../../base/geometry/box.ts";
import type { Building } from "../../model/network/scenery.ts";
import type { World } from "../world/world.ts";

export interface Wall {
  building: Building;
  /** Of no width. The building lies on its left. */
  box: Box;
}

/** Finds the walls of buildings by place. */
export class BuildingIndex {
  private readonly walls: Wall[];
  private readonly tree?: Flatbush;

  constructor(buildings: readonly Building[]) {
    this.walls = buildings.flatMap((building) => outlineBoxes(building.outline).map((box) => ({ building, box })));
    if (this.walls.length === 0) return;
    this.tree = new Flatbush(this.walls.length);
    for (const { box } of this.walls) {
      const { minX, minY, maxX, maxY } = boxBounds(box);
      this.tree.add(minX, minY, maxX, maxY);
    }
    this.tree.finish();
  }

  /** Every wall within `range` metres, and some a little further. */
  wallsNear(x: number, y: number, range: number): Wall[] {
    return this.tree?.search(x - range, y - range, x + range, y + range).map((wall) => this.walls[wall]) ?? [];
  }

  /** Metres from (x, y) along a heading to the first wall, or infinity if there is none within `range`. */
  castRay(x: number, y: number, heading: number, range: number): number {
    const [dx, dy] = [Math.cos(heading), Math.sin(heading)];
    const walls = this.wallsNear(x + (dx * range) / 2, y + (dy * range) / 2, range / 2);
    const nearest = walls.reduce((least, { box }) => Math.min(least, rayToBox(box, x, y, dx, dy)), Infinity);
    return nearest <= range ? nearest : Infinity;
  }
}

export const buildingIndex = defineResource(
  "building-index",
  (world: World) => new BuildingIndex(world.scenario.scenery.buildings),
);

import { boundsOf } from "../../../base/geometry/polyline.ts";
import type { Scene } from "../../../model/frames/messages.ts";
import type { PlacedModel } from "../../../model/network/models.ts";
import type { SceneryObject } from "../../../model/network/objects.ts";
import type { Area, Building, Filling, SceneryLine, Sign, Tree } from "../../../model/network/scenery.ts";
import { signalOffsets } from "../../../model/network/traffic-light.ts";
import { contains, grown, type Polygon, ringOf, triangulate } from "../mesh/polygon.ts";
import { Borders } from "./borders.ts";
import { infill } from "./infill.ts";
import { around, type Probe, probeOver, remembered, type Search, searchOver } from "./lookup.ts";
import { Ramps } from "./ramps.ts";
import { KERB_HEIGHT, patchesOf, RAISED, Roads } from "./roads.ts";
import { Terrain } from "./terrain.ts";
import { unmappedOf } from "./unmapped.ts";

/** A scene, arranged for asking what is where. */
export class Site {
  readonly roads: Roads;
  readonly borders: Borders;
  readonly terrain: Terrain;
  readonly ramps: Ramps;
  readonly signalOffsets: Int32Array;
  readonly buildingsIn: Search<Building>;
  /** The lowest first. */
  readonly areasIn: Search<Area>;
  readonly linesIn: Search<SceneryLine>;
  readonly treesIn: Search<Tree>;
  readonly signsIn: Search<Sign>;
  readonly objectsIn: Search<SceneryObject>;
  readonly modelsIn: Search<PlacedModel>;
  readonly ringOf = remembered(20_000, (shape: Area | Building): Polygon => ringOf(shape.outline));
  readonly trianglesOf = remembered(2000, (area: Area): Polygon[] => triangulate(this.ringOf(area)));
  /** Not 0 at a building. */
  readonly built: Probe = probeOver((bounds) => patchesOf(this.buildingsIn(bounds).map(this.ringOf), 1));

  constructor(readonly scene: Scene) {
    const { buildings, areas, lines, trees, signs, objects } = scene.scenery;
    const mapped = searchOver(buildings, ({ outline }) => boundsOf(outline));
    this.roads = new Roads(scene.network, scene.places);
    this.borders = new Borders(this.roads, (bounds) => mapped(bounds).length > 0);
    this.terrain = new Terrain(this.roads);
    this.signalOffsets = signalOffsets(scene.network.lights);
    this.ramps = new Ramps(this.roads);
    this.buildingsIn = this.withInfill(mapped);
    const isDistrict = (area: Area): number => Number(area.cover === "district");
    const stacked = areas.toSorted((a, b) => isDistrict(b) - isDistrict(a) || a.layer - b.layer);
    this.areasIn = searchOver(stacked, ({ outline }) => boundsOf(outline));
    this.linesIn = searchOver(lines, ({ points, width }) => grown(boundsOf(points), width));
    this.treesIn = searchOver(trees, ({ x, y }) => around(x, y, 0));
    this.signsIn = searchOver(signs, ({ x, y }) => around(x, y, 0));
    this.modelsIn = searchOver(scene.scenery.models?.placed ?? [], ({ x, y }) => around(x, y, 0));
    this.objectsIn = searchOver(objects, ({ footprint }) =>
      "line" in footprint ? grown(boundsOf(footprint.line), footprint.width) : boundsOf(footprint.outline),
    );
  }

  private withInfill(mapped: Search<Building>): Search<Building> {
    const { scenery, seed } = this.scene;
    if (!this.mayAdd("buildings") || (scenery.buildings.length > 0 && !scenery.extract)) return mapped;
    const added = infill(this.roads, seed, scenery.extract && unmappedOf(scenery, mapped));
    return (bounds) => [...mapped(bounds), ...added(bounds)];
  }

  mayAdd(kind: Filling): boolean {
    return !this.scene.scenery.unwanted?.includes(kind);
  }

  /** The topmost land use at a point. */
  areaAt(x: number, y: number): Area | undefined {
    return this.areasIn(around(x, y, 0)).findLast((area) => contains(this.ringOf(area), x, y));
  }

  surfaceLift(x: number, y: number, z: number): number {
    return this.roads.probe(x, y, z) & RAISED || this.borders.probe(x, y, z)
      ? KERB_HEIGHT - this.ramps.dropAt([x, y, z])
      : 0;
  }
}

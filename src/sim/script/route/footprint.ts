import { defineResource } from "../../../base/ecs/world.ts";
import type { Path } from "../../../base/geometry/path.ts";
import { laneFinder } from "../../../model/network/lane-finder.ts";
import type { Track } from "../../traffic/map/tracks.ts";
import { carriesVehicles } from "../../traffic/sideways/beside.ts";
import type { TrackPart } from "../../traffic/state/reservations.ts";
import { trafficOf } from "../../traffic/state/traffic.ts";
import type { World } from "../../world/world.ts";

/** Metres between two looks at what lies under a path, and the most that a lane's centre line is from its edge. */
const SPACING = 2;
const WIDEST_HALF_LANE = 3;

interface Touch {
  track: Track;
  position: number;
  /** The cosine of the angle between the path and the track. */
  alignment: number;
}

/** By internal lane, the link that it is a part of. */
const linkOfLane = defineResource((world: World) => {
  const { lanes, links } = world.scenario.network;
  return new Map(links.flatMap(({ via }, link) => via.map((lane) => [lane, lanes.length + link] as const)));
});

/** The links that cross a link, or merge with it. */
export function foesOf(world: World, link: Track): TrackPart[] {
  const { tracks, zones } = trafficOf(world);
  const foes: TrackPart[] = [];
  for (let zone = zones.firstFoe[link]; zone < zones.end[link]; zone++)
    foes.push({ track: zones.foe[zone], from: 0, to: tracks.length[zones.foe[zone]] });
  return foes;
}

/** The tracks under a strip along a path. Each part is looked up once, when it is first asked for. */
export class Footprint {
  private readonly touches: (Touch[] | undefined)[];

  /** The strip's middle lies `lateral` metres to the left of the path, and its edges `reach` metres from there. */
  constructor(
    private readonly world: World,
    readonly path: Path,
    private readonly lateral: number,
    private readonly reach: number,
  ) {
    this.touches = new Array(Math.floor(path.length / SPACING) + 1);
  }

  /** One stretch for each track between two places on the path, in the order met. `at` is where on the path it is first met. */
  between(from: number, to: number, accept = (_: Touch): boolean => true): (TrackPart & { at: number })[] {
    const { tracks } = trafficOf(this.world);
    const found: (TrackPart & { at: number })[] = [];
    const last = Math.min(to, this.path.length) / SPACING;
    for (let index = Math.ceil(Math.max(0, from) / SPACING); index <= last; index++) {
      const touches = this.touches[index] ?? this.lookUp(index);
      for (const touch of touches) {
        if (!accept(touch)) continue;
        const { track, position } = touch;
        const isLink = track >= tracks.laneCount;
        const low = isLink ? 0 : position - SPACING / 2;
        const high = isLink ? tracks.length[track] : position + SPACING / 2;
        let known = found.length - 1;
        while (known >= 0 && found[known].track !== track) known--;
        if (known < 0) {
          found.push({ track, from: low, to: high, at: index * SPACING });
        } else {
          found[known].from = Math.min(found[known].from, low);
          found[known].to = Math.max(found[known].to, high);
        }
      }
    }
    return found;
  }

  private lookUp(index: number): Touch[] {
    const { world, reach } = this;
    const { tracks } = trafficOf(world);
    const { network } = world.scenario;
    const { x, y, heading } = this.path.at(index * SPACING, this.lateral);
    const touches = laneFinder(network)
      .near(x, y, reach + WIDEST_HALF_LANE)
      .filter(({ lane, distance }) => distance < reach + tracks.width[lane] / 2 && carriesVehicles(tracks, lane))
      .map((hit) => ({
        track: linkOfLane(world).get(hit.lane) ?? hit.lane,
        position: tracks.positionOn(hit.lane, hit.position),
        alignment: Math.cos(hit.heading - heading),
      }));
    this.touches[index] = touches;
    return touches;
  }
}

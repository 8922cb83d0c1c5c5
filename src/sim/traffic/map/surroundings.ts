import { NONE } from "../../../model/network/network.ts";
import type { Point } from "./shapes.ts";
import type { Track, Tracks } from "./tracks.ts";

/** Metres of road that are looked at before and after a link. */
const EXTENT = 20;
const MOST_TRACKS = 12;

/** A link with the likeliest roads before and after it, for measuring what a body does around it. */
export class LinkSurroundings {
  private readonly path: Track[];
  private readonly index: number;

  constructor(
    private readonly tracks: Tracks,
    link: Track,
  ) {
    const before = this.extend(link, tracks.from, tracks.entries).reverse();
    this.path = [...before, link, ...this.extend(link, tracks.to, tracks.exits)];
    this.index = before.length;
  }

  /** The point `back` drawn metres behind a position, which counts in stated metres from the link's start. */
  locate(position: number, back: number, out: Point): void {
    const { length, scale, shapes } = this.tracks;
    const { path } = this;
    let { index } = this;
    while (position < 0 && index > 0) position += length[path[--index]];
    while (position > length[path[index]] && index + 1 < path.length) position -= length[path[index++]];
    shapes.locateOnPath(path, index, position * scale[path[index]] - back, out);
  }

  private extend(link: Track, laneOf: Int32Array, linksOf: Track[][]): Track[] {
    const { length } = this.tracks;
    const found = [laneOf[link]];
    for (let covered = length[laneOf[link]]; covered < EXTENT && found.length < MOST_TRACKS; ) {
      const next = this.tracks.straightest(linksOf[found[found.length - 1]]);
      if (next === NONE || this.tracks.linkOf(next).direction === "t") break;
      found.push(next, laneOf[next]);
      covered += length[next] + length[laneOf[next]];
    }
    return found;
  }
}

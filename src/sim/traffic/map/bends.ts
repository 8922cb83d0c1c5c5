import { clamp } from "../../../base/geometry/scalar.ts";
import { Point } from "./shapes.ts";
import { LinkSurroundings } from "./surroundings.ts";
import type { Track, Tracks } from "./tracks.ts";

/** The most that drivers accept in a bend, in m/s². */
const SIDEWAYS_ACCELERATION = 5;
/** Curvature is measured over this many metres to either side, which rounds off the corners of a polyline. */
const WINDOW = 5;
/** Drivers cut across a kink of fewer radians than this, so there the wider window counts. */
const KINK = 0.6;
const WIDE_WINDOW = 2 * WINDOW;
const SPACING = 2.5;
/** A bend matters if it slows a driver who exceeds the limit by this factor. */
const FASTEST = 1.2;

const [behind, middle, ahead] = [new Point(), new Point(), new Point()];

type Locate = (position: number, out: Point) => void;

function turnAt(locate: Locate, position: number, window: number): number {
  locate(position - window, behind);
  locate(position, middle);
  locate(position + window, ahead);
  const [ax, ay, bx, by] = [middle.x - behind.x, middle.y - behind.y, ahead.x - middle.x, ahead.y - middle.y];
  return Math.abs(Math.atan2(ax * by - ay * bx, ax * bx + ay * by));
}

function speedThrough(locate: Locate, position: number, window = WINDOW): number {
  const turn = turnAt(locate, position, window);
  const wideTurn = turn < KINK ? turnAt(locate, position, WIDE_WINDOW) : Infinity;
  const radius = Math.max(window / turn, wideTurn < KINK ? WIDE_WINDOW / wideTurn : 0);
  return Math.sqrt(SIDEWAYS_ACCELERATION * radius);
}

/** Where vehicles slow down for curvature. */
export class Bends {
  /** For links: the speed for the whole link, or infinity. */
  readonly linkSpeed: Float32Array;
  /** Lane `l` has the bends from `first[l]` up to `first[l + 1]`, in order. */
  readonly first: Int32Array;
  readonly position: number[] = [];
  readonly speed: number[] = [];

  constructor(tracks: Tracks) {
    this.linkSpeed = new Float32Array(tracks.length.length).fill(Number.POSITIVE_INFINITY);
    this.first = new Int32Array(tracks.laneCount + 1);
    for (let lane = 0; lane < tracks.laneCount; lane++) {
      if (tracks.isDriven(lane) && !tracks.shapes.isStraight(lane)) this.measureLane(tracks, lane);
      this.first[lane + 1] = this.position.length;
      for (const link of tracks.exits[lane]) this.measureLink(tracks, link);
    }
  }

  private measureLane({ shapes, scale, speed }: Tracks, lane: Track): void {
    for (let along = SPACING; along < shapes.length[lane]; along += SPACING) {
      const most = speedThrough((position, out) => shapes.locate(lane, position, out), along);
      if (most > FASTEST * speed[lane]) continue;
      this.position.push(along / scale[lane]);
      this.speed.push(most);
    }
  }

  private measureLink(tracks: Tracks, link: Track): void {
    const around = new LinkSurroundings(tracks, link);
    const [from, length] = [tracks.from[link], tracks.length[link]];
    // A sideways step within a short junction is cut across, so there only the change of direction counts.
    const samples = length < WIDE_WINDOW && tracks.linkOf(link).direction === "s" ? 1 : Math.ceil(length / SPACING);
    // Nets draw even a wide turn with four or five corners, which a driver smooths into one arc.
    const window = clamp(length / 2.5, WINDOW, WIDE_WINDOW);
    for (let sample = 0.5; sample < samples; sample++) {
      const most = speedThrough(
        (position, out) => around.locate(position, 0, out),
        (length * sample) / samples,
        window,
      );
      if (most < FASTEST * tracks.speed[from]) this.linkSpeed[link] = Math.min(this.linkSpeed[link], most);
    }
  }
}

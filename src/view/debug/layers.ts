import { compassFromHeading } from "../../base/geometry/angles.ts";
import type { Point } from "../../load/roads/layout/curve.ts";
import { writtenPlace } from "../../load/roads/written-place.ts";
import type { DebugState } from "../../model/frames/messages.ts";
import { type LaneHit, laneFinder, linkShape, pointOnLane } from "../../model/network/lane-finder.ts";
import { type Junction, type Link, type Network, NONE } from "../../model/network/network.ts";
import type { Sketch } from "./sketch.ts";

const COLOURS = {
  text: "#ffffff",
  lane: "#9fd8ff",
  booking: "#3fe0ff",
  refusal: "#ff6ad5",
  trigger: "#ffe14d",
  fired: "#a9b4be",
  green: "#4be37f",
  amber: "#ffb547",
  red: "#ff5a52",
};

/** Metres from the pointer within which a lane is named. */
const POINTER_REACH = 4;

function laneEnd({ lanes }: Network, lane: number): Point {
  return pointOnLane(lanes[lane], lanes[lane].length);
}

/** The point under the pointer, and the place on the lane there, both as a scenario file takes them. */
export function drawPointer(sketch: Sketch, network: Network, spot: Point): void {
  const [hit] = laneFinder(network).near(spot.x, spot.y, POINTER_REACH);
  const lines = [
    `[${spot.x.toFixed(1)}, ${spot.y.toFixed(1)}]`,
    hit && writtenPlace(network, hit.lane, hit.position),
    hit && `heading: ${compassFromHeading(hit.heading).toFixed(0)}`,
  ].filter((line) => line !== undefined);
  for (const [index, line] of lines.entries()) sketch.label(spot, line, COLOURS.text, index - lines.length);
}

export function drawTriggers(sketch: Sketch, { triggers }: DebugState, z: number): void {
  for (const { id, x, y, radius, fired } of triggers) {
    const colour = fired ? COLOURS.fired : COLOURS.trigger;
    sketch.circle({ x, y, z }, radius, colour);
    sketch.label({ x, y, z }, fired ? `${id} (fired)` : id, colour);
  }
}

/** Booked ways through crossings with their times from now, and refused ones with the reason. */
export function drawBookings(
  sketch: Sketch,
  network: Network,
  { crossings, bookings, refusals }: DebugState,
  time: number,
): void {
  for (const { link, reason } of refusals) {
    sketch.line(linkShape(network, network.links[link]), COLOURS.refusal, 2);
    sketch.label(laneEnd(network, network.links[link].from), `refused: ${reason}`, COLOURS.refusal, 1);
  }
  for (const { link, from, until } of bookings) {
    const path = linkShape(network, network.links[link]);
    const [x, y, z] = path.slice(-3);
    sketch.line(path, COLOURS.booking, 3);
    const span = [from, until]
      .filter((moment) => Number.isFinite(moment))
      .map((moment) => Math.max(0, moment - time).toFixed(1));
    sketch.label({ x, y, z }, `booked ${span.join(" to ")} s`, COLOURS.booking);
  }
  for (const { junction, state } of crossings) sketch.label(network.junctions[junction], state, COLOURS.text, 1);
}

function signalColour(letters: string): string {
  if (/g/i.test(letters)) return COLOURS.green;
  if (/[yu]/i.test(letters)) return COLOURS.amber;
  return /r/.test(letters) ? COLOURS.red : COLOURS.fired;
}

/** At the end of each lane under a light: the index and the letter of each of its signals. */
export function drawLights(sketch: Sketch, network: Network, hits: LaneHit[], letterOf: (link: Link) => string): void {
  for (const { lane } of hits) {
    const links = network.lanes[lane].links.map((link) => network.links[link]).filter(({ light }) => light !== NONE);
    if (links.length === 0) continue;
    const text = links.map((link) => `${link.signal}:${letterOf(link)}`).join(" ");
    sketch.label(laneEnd(network, lane), text, signalColour(text));
  }
}

function radiusOf({ crossing, shape, x, y }: Junction): number {
  let radius = 2;
  for (let at = 0; at < shape.length; at += 3) radius = Math.max(radius, Math.hypot(shape[at] - x, shape[at + 1] - y));
  return crossing?.radius ?? radius;
}

/** Green for a mere split or merge, red for an ordinary crossing. */
export function drawCrossings(sketch: Sketch, { lanes, edges, junctions }: Network, hits: LaneHit[]): void {
  for (const index of new Set(hits.map(({ lane }) => edges[lanes[lane].edge].to))) {
    const junction = junctions[index];
    if (!junction) continue;
    const colour = junction.crossing?.isJunction ? COLOURS.green : COLOURS.red;
    sketch.circle(junction, radiusOf(junction), colour);
    sketch.label(junction, junction.id, colour);
  }
}

/** Each road's id and name, then its lanes' centre lines and ids, near where the camera looks. */
export function drawLanes(sketch: Sketch, { lanes, edges }: Network, hits: LaneHit[]): void {
  const onRoads = hits.filter(({ lane }) => edges[lanes[lane].edge].kind === "road");
  const labelSpot = ({ lane, position }: LaneHit, ahead: number): Point => {
    const { length } = lanes[lane];
    const margin = Math.min(length / 2, 12);
    return pointOnLane(lanes[lane], Math.max(margin, Math.min(position + ahead, length - margin)));
  };
  for (const hit of onRoads) {
    const { id, name } = edges[lanes[hit.lane].edge];
    sketch.line(lanes[hit.lane].shape, `${COLOURS.lane}90`, 1);
    if (lanes[hit.lane].index === 0) sketch.label(labelSpot(hit, 14), name ? `${id} (${name})` : id, COLOURS.text, -1);
  }
  for (const hit of onRoads)
    sketch.label(labelSpot(hit, 6 + 4 * lanes[hit.lane].index), lanes[hit.lane].id, COLOURS.lane);
}

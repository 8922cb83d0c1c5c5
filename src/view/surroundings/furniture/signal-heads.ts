import { Detail } from "../../presets.ts";
import type { Aspect, Tile } from "../map/tile.ts";
import { type LensShape, Texture } from "../mesh/layers.ts";
import { moved, pointFrom, type Spot } from "../mesh/path.ts";
import { box, panel, plain } from "../mesh/solids.ts";

/** What a head shows. */
export interface Head {
  signal: number;
  /** From the top. */
  lamps: { aspect: Aspect; shape: LensShape }[];
  /** The shape of an extra green arrow for turning on red. */
  filter?: LensShape;
}

const HOUSING = plain(0x26292b);
const UNLIT: Record<Aspect, number> = {
  red: 0x4a1a16,
  stop: 0x4a1a16,
  amber: 0x4a3914,
  green: 0x14382c,
  filter: 0x14382c,
};
/** The letters at which each lamp burns steadily. */
const LIT_BY: Record<Aspect, string> = { red: "rRus", amber: "yYu", green: "gG", stop: "rRusyY", filter: "s" };

/** Whether a lamp is on for one of SUMO's state letters. `o` flashes amber, once a second; `O` is dark. */
export function isLit(aspect: Aspect, letter: string, seconds: number): boolean {
  if (letter === "o") return aspect === "amber" && seconds - Math.floor(seconds) < 0.5;
  return LIT_BY[aspect].includes(letter);
}

export function vehicleHead(signal: number, shape: LensShape, filter?: LensShape): Head {
  return { signal, filter, lamps: (["red", "amber", "green"] as const).map((aspect) => ({ aspect, shape })) };
}

export function walkerHead(signal: number): Head {
  return {
    signal,
    lamps: [
      { aspect: "stop", shape: "standing" },
      { aspect: "green", shape: "walking" },
    ],
  };
}

/** Hangs a head in front of the spot, which is its lower end and faces those who read it. `pitch` is from lamp to lamp. */
export function hangHead(tile: Tile, spot: Spot, head: Head, pitch: number): void {
  const { solid } = tile;
  const height = head.lamps.length * pitch;
  const radius = pitch * 0.38;
  const front = 0.06 + pitch * 0.6;
  const addLamp = (left: number, up: number, aspect: Aspect, shape: LensShape): void => {
    const lens = moved(spot, front + 0.012, left, up);
    tile.lenses.push({ ...lens, radius, aspect, shape, signal: head.signal });
    if (tile.detail < Detail.furnished) return;
    solid.polygon(panel(lens, 2 * radius, 2 * radius), { texture: Texture.round, colour: UNLIT[aspect] });
    if (tile.detail < Detail.ornate) return;
    const visor = [
      pointFrom(lens, 0, radius, radius * 1.1),
      pointFrom(lens, 0, -radius, radius * 1.1),
      pointFrom(lens, radius * 1.5, -radius, radius),
      pointFrom(lens, radius * 1.5, radius, radius),
    ];
    solid.sheet(visor, HOUSING);
  };
  box(solid, moved(spot, 0.06 + pitch * 0.3, 0), pitch * 0.6, pitch, height, HOUSING);
  for (const [at, { aspect, shape }] of head.lamps.entries()) addLamp(0, height - (at + 0.5) * pitch, aspect, shape);
  if (head.filter) {
    const left = head.filter === "r" ? pitch : -pitch;
    box(solid, moved(spot, 0.06 + pitch * 0.3, left, height - pitch), pitch * 0.6, pitch, pitch, HOUSING);
    addLamp(left, height - pitch / 2, "filter", head.filter);
  }
}

/** A board behind an overhead head sets it off from the sky. */
export function hangBackboard(tile: Tile, spot: Spot, pitch: number): void {
  const middle = moved(spot, 0.08, 0, pitch * 1.5);
  tile.solid.sheet(panel(middle, pitch + 0.4, 3 * pitch + 0.4), plain(0xe4e4e0));
  tile.solid.polygon(panel(moved(middle, 0.02, 0), pitch + 0.28, 3 * pitch + 0.28), HOUSING);
}

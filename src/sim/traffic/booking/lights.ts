import { NONE } from "../../../model/network/network.ts";
import type { Track } from "../map/tracks.ts";
import type { Traffic } from "../state/traffic.ts";

const code = (letter: string): number => letter.charCodeAt(0);

export const Letter = {
  green: code("G"),
  off: code("O"),
  red: code("r"),
  stop: code("s"),
  allWayStop: code("w"),
  zipper: code("Z"),
} as const;

const CLOSED = new Uint8Array(256);
for (const letter of "ryYu") CLOSED[code(letter)] = 1;

/** What its light shows, or without one its right of way. */
export function letterOf({ tracks, world }: Traffic, link: Track): number {
  const signal = tracks.signal[link];
  return signal === NONE ? tracks.state[link] : world.signals.letters[signal];
}

/** Orange counts as red. */
export function isClosed({ tracks, world }: Traffic, link: Track): boolean {
  const signal = tracks.signal[link];
  return signal !== NONE && CLOSED[world.signals.letters[signal]] === 1;
}

/** Green, or a light that is off on the major road. */
export function hasRightOfWay(traffic: Traffic, link: Track): boolean {
  const letter = letterOf(traffic, link);
  return letter === Letter.green || (letter === Letter.off && traffic.tracks.signal[link] !== NONE);
}

export function mustStopAt(traffic: Traffic, link: Track): boolean {
  const letter = letterOf(traffic, link);
  return letter === Letter.stop || letter === Letter.allWayStop;
}

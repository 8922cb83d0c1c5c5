// How SUMO writes numbers, times, colours and classes. Each parser returns NaN or undefined for what it cannot read.
import { ALL_CLASSES, VehicleClass, type VehicleClassName } from "../../model/network/vehicle-class.ts";

/** No distance, time or count in a scenario comes near this, and sums of such numbers stay exact enough. */
const MAX_MAGNITUDE = 1e16;
/** Seconds. Later times would lose their milliseconds in a 64-bit float. */
export const LATEST_MOMENT = 1e12;

export function parseNumber(text: string): number {
  const value = Number(text);
  return Math.abs(value) < MAX_MAGNITUDE && (value !== 0 || text.trim() !== "") ? value : Number.NaN;
}

/** Seconds, `h:m:s` or `d:h:m:s`. */
export function parseTime(text: string): number {
  if (!text.includes(":")) return parseNumber(text);
  const parts = text.split(":").map(parseNumber).reverse();
  if (parts.length !== 3 && parts.length !== 4) return Number.NaN;
  const [seconds, minutes, hours, days = 0] = parts;
  return ((days * 24 + hours) * 60 + minutes) * 60 + seconds;
}

export function parseFlag(text: string): boolean | undefined {
  if (/^\s*(true|yes|on|1|x|t)\s*$/i.test(text)) return true;
  return /^\s*(false|no|off|0|-|f)\s*$/i.test(text) ? false : undefined;
}

export function words(text: string): string[] {
  return text.match(/[^ \t\r\n]+/g) ?? [];
}

const NAMED_COLOURS = new Map([
  ["red", 0xff0000],
  ["green", 0x00ff00],
  ["blue", 0x0000ff],
  ["yellow", 0xffff00],
  ["cyan", 0x00ffff],
  ["magenta", 0xff00ff],
  ["orange", 0xff8000],
  ["white", 0xffffff],
  ["black", 0x000000],
  ["grey", 0x808080],
  ["gray", 0x808080],
]);

/** A name, `#rrggbb`, or three or four channels that run up to 1 or up to 255. Alpha is dropped. */
export function parseColour(text: string): number | undefined {
  const word = text.trim().toLowerCase();
  if (/^#[0-9a-f]{6}([0-9a-f]{2})?$/.test(word)) return Number.parseInt(word.slice(1, 7), 16);
  const channels = word.split(",").map(parseNumber);
  if (channels.length < 3 || channels.length > 4) return NAMED_COLOURS.get(word);
  if (!channels.every((channel) => channel >= 0)) return undefined;
  const scale = channels.every((channel) => channel <= 1) ? 255 : 1;
  return channels
    .slice(0, 3)
    .reduce((colour, channel) => (colour << 8) | Math.min(255, Math.round(channel * scale)), 0);
}

/** Names from old versions of SUMO, and classes that never use a street. */
const OTHER_CLASS_NAMES = new Map<string, VehicleClassName>([
  ["public_emergency", "emergency"],
  ["public_authority", "authority"],
  ["public_army", "army"],
  ["public_transport", "bus"],
  ["transport", "truck"],
  ["lightrail", "tram"],
  ["cityrail", "rail_urban"],
  ["rail_slow", "rail"],
  ["container", "offStreet"],
  ["cable_car", "offStreet"],
  ["aircraft", "offStreet"],
  ["drone", "offStreet"],
]);

export function parseClass(text: string): VehicleClassName | undefined {
  const name = text.trim().toLowerCase();
  return Object.hasOwn(VehicleClass, name) ? (name as VehicleClassName) : OTHER_CLASS_NAMES.get(name);
}

export function parseClassMask(text: string, onUnknown: (name: string) => void): number {
  let mask = 0;
  for (const word of words(text)) {
    const name = parseClass(word);
    if (name) mask |= VehicleClass[name];
    else if (word === "all") mask = ALL_CLASSES;
    else onUnknown(word);
  }
  return mask;
}

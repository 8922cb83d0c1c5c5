import { isStream } from "./identity.ts";

/** The number goes before the ending: `fcd-2.xml.gz`. */
export function numbered(path: string, number: number): string {
  return path.replace(/(\.[^./\\]+)?(\.gz)?$/i, `-${number}$&`);
}

/** `ride.kerbrec`, `ride-2.kerbrec`, … A pipe or a device takes every ride. */
export function pathOfRide(path: string, number: number): string {
  return number === 1 || isStream(path) ? path : numbered(path, number);
}

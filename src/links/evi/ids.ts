import { md5 } from "@noble/hashes/legacy";

/** The number by which the EVI knows a SUMO name: the first four bytes of its MD5, big-endian. */
export function numericId(name: string): number {
  const digest = md5(new TextEncoder().encode(name));
  return new DataView(digest.buffer, digest.byteOffset).getUint32(0);
}

import { isDeepStrictEqual } from "node:util";
import type { Network } from "../../../model/network/network.ts";

/** A ride with a warm-up has two. */
const KEPT = 2;

/**
 * Makes a `LoadRequest.shareNetwork`. A seed or a parameter may change anything, so a network is compared once it has been
 * built. Its conflict zones and indexes take far longer.
 */
export function networkSharer(): (network: Network) => Network {
  let known: Network[] = [];
  return (built) => {
    const network = known.find((other) => isDeepStrictEqual(other, built)) ?? built;
    known = [network, ...known.filter((other) => other !== network)].slice(0, KEPT);
    return network;
  };
}

import type { Network } from "../network/network.ts";
import type { Fault } from "./faults.ts";
import type { CrossingSpec } from "./schema.ts";

// TODO: not built yet.
export function overrideCrossings(network: Network, _crossings: readonly CrossingSpec[], _faults: Fault[]): Network {
  return network;
}

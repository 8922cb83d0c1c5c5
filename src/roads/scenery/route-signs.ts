import type { EdgeIndex, Network } from "../../network/network.ts";
import type { Sign } from "../../network/scenery.ts";

// TODO: not built yet.
export function routeSigns(_network: Network, _route: readonly EdgeIndex[]): Sign[] {
  return [];
}

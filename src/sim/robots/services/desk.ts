import { defineResource } from "../../../base/ecs/world.ts";
import type { World } from "../../world/world.ts";
import type { ServiceCall } from "../devices/service.ts";

/** What only whoever runs the world can do. */
export interface ServiceHost {
  readonly streamPorts: ReadonlyMap<string, number>;
  /** Each settles the call, once it is safe to act: between two ticks. No other call is answered before. */
  reset(call: ServiceCall): void;
  quit(call: ServiceCall): void;
  readonly isBusy: boolean;
  setTimeScale(factor: number): void;
  readonly mode: "BestEffort" | "Synchronised";
  statistics(): Record<string, number>;
}

/** Where calls wait for the next tick. A host keeps its `inbox` across a reset. */
export const serviceDesk = defineResource((_: World) => ({
  isOpen: false,
  inbox: [] as ServiceCall[],
  host: undefined as ServiceHost | undefined,
  /** The components whose calls the host prints. */
  logged: new Set<string>(),
}));

export function hostOf(world: World): ServiceHost {
  const { host } = serviceDesk(world);
  if (!host) throw new Error("only `kerbside run` offers this service");
  return host;
}

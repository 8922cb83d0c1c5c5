import * as z from "zod";
import { defineResource } from "../../../base/ecs/world.ts";
import { toTicks } from "../../../base/time.ts";
import type { World } from "../../world/world.ts";
import { LATER, type ServiceCall, type Services, service } from "../devices/service.ts";
import { hostOf, serviceDesk } from "./desk.ts";

/** By caller. */
export const sleepers = defineResource((_: World) => new Map<object, { call: ServiceCall; wakeTick: number }>());

export function wakeSleepers(world: World): void {
  const sleeping = sleepers(world);
  for (const [caller, { call, wakeTick }] of sleeping) {
    if (world.tick >= wakeTick) call.settle("SUCCESS");
    if (call.status !== "PENDING") sleeping.delete(caller);
  }
}

export function timeServices(world: World): Services {
  return {
    now: service({}, () => world.time),
    mode: service({}, () => serviceDesk(world).host?.mode ?? "Synchronised"),
    statistics: service({}, () => hostOf(world).statistics()),
    set_time_scale: service({ factor: z.number().min(0.001).max(1000) }, ({ factor }) => {
      hostOf(world).setTimeScale(factor);
      return true;
    }),
    sleep: service({ seconds: z.number().min(0) }, ({ seconds }, call) => {
      sleepers(world).get(call.caller)?.call.settle("PREEMPTED", "a newer sleep began");
      sleepers(world).set(call.caller, { call, wakeTick: Math.max(world.tick, 0) + toTicks(seconds) });
      return LATER;
    }),
  };
}

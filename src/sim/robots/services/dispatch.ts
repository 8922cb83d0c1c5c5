import type { World } from "../../world/world.ts";
import { fleet } from "../devices/fleet.ts";
import { describeFailure, LATER, type ServiceCall } from "../devices/service.ts";
import { serviceDesk } from "./desk.ts";
import { directory } from "./directory.ts";
import { sleepers } from "./time-services.ts";

/** More wait for the next tick, so that no flood of calls makes one late. */
const CALLS_PER_TICK = 50;

function run(world: World, call: ServiceCall): unknown {
  const components = directory(world);
  const component = components.get(call.component);
  if (!component)
    throw new Error(`there is no component "${call.component}"; there are ${[...components.keys()].join(", ")}`);
  if (!Object.hasOwn(component.services, call.service)) {
    throw new Error(
      `${call.component} has no service "${call.service}"; it has ${Object.keys(component.services).join(", ")}`,
    );
  }
  return component.services[call.service](call.args, call);
}

/** Settles the call, unless its service is asynchronous. */
export function answer(world: World, call: ServiceCall): void {
  try {
    const result = run(world, call);
    if (result !== LATER) call.settle("SUCCESS", result);
  } catch (error) {
    call.settle("FAILED", describeFailure(error));
  }
}

export function dispatchCalls(world: World): void {
  const { inbox, host } = serviceDesk(world);
  for (let answered = 0; answered < CALLS_PER_TICK && !host?.isBusy; answered++) {
    const call = inbox.shift();
    if (!call) return;
    if (call.status === "PENDING") answer(world, call);
  }
}

export function preemptRunningCalls(world: World): void {
  const running = [...sleepers(world).values(), ...fleet(world).devices.values()];
  for (const { call } of running) call?.settle("PREEMPTED", "the run has ended or was reset");
}

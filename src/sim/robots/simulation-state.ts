import { query } from "bitecs";
import { defineResource, type Entity } from "../../base/ecs/world.ts";
import { SHAPES } from "../../model/vehicles/kinds.ts";
import { riderOf } from "../world/road-users.ts";
import type { World } from "../world/world.ts";
import { act, deviceNamed, fleet } from "./devices/fleet.ts";
import { describeFailure, ServiceCall } from "./devices/service.ts";
import type { Call, RoadUserState, SimulationState } from "./plugin-api.ts";
import { answer } from "./services/dispatch.ts";
import { lightStates } from "./services/world-services.ts";

export function roadUserState(world: World, user: Entity): RoadUserState {
  const { RoadUser, Pose, Motion, Body, LanePlace } = world.components;
  return {
    name: RoadUser.name[user],
    shape: SHAPES[RoadUser.shape[user]],
    x: Pose.x[user],
    y: Pose.y[user],
    z: Pose.z[user],
    heading: Pose.heading[user],
    speed: Motion.speed[user],
    acceleration: Motion.acceleration[user],
    length: Body.length[user],
    width: Body.width[user],
    height: Body.height[user],
    lane: world.scenario.network.lanes[LanePlace.lane[user]]?.id,
  };
}

function callNow(world: World, component: string, service: string, args: unknown[]): Call {
  const call = new ServiceCall(component, service, args, world);
  answer(world, call);
  if (call.status === "FAILED") throw new Error(String(call.value));
  return {
    get status() {
      return call.status;
    },
    get value() {
      return call.value;
    },
    cancel: () => call.settle("PREEMPTED", "cancelled"),
  };
}

function publishNow(world: World, name: string, command: Record<string, unknown>): void {
  const actuator = deviceNamed(world, name);
  if (actuator?.setup.kind !== "actuator") throw new Error(`there is no actuator "${name}"`);
  try {
    if (world.components.Device.active[actuator.entity]) act(world, actuator, command);
  } catch (error) {
    throw new Error(`${name}: ${describeFailure(error)}`);
  }
}

/** The world as plugins and the library see it. */
export const simulationState = defineResource((world: World): SimulationState => {
  const stateOf = (user: Entity | undefined): RoadUserState | undefined =>
    user === undefined ? undefined : roadUserState(world, user);
  return {
    get time() {
      return world.time;
    },
    rider: () => stateOf(riderOf(world)),
    roadUser: (name) => stateOf(fleet(world).robots.get(name)?.entity ?? world.roadUsersByName.get(name)),
    roadUsers: () => Array.from(query(world, [world.components.RoadUser]), (user) => roadUserState(world, user)),
    lights: () => lightStates(world),
    events: () => world.events.map((event) => ({ ...event })),
    call: (component, service, ...args) => callNow(world, component, service, args),
    publish: (actuator, command) => publishNow(world, actuator, command),
  };
});
